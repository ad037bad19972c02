// Keeps what live/jupyter/notebook.js reports in the cell's metadata. lessons/work.py has the format.
import { ourOutputs, WIDGET_VIEW, widgetId } from "./outputs.js";

// A `value` of null removes the entry. Returns whether anything changed.
function setEntry(cell, { key, name, value }) {
  const entries = { ...cell.getMetadata(key) };
  if ((entries[name] ?? null) === value) return false;
  if (value === null) delete entries[name];
  else entries[name] = value;
  if (Object.keys(entries).length) cell.setMetadata(key, entries);
  else cell.deleteMetadata(key);
  return true;
}

function differs(newer, older) {
  return Object.keys(newer).some((type) => type !== WIDGET_VIEW && newer[type] !== older[type]);
}

// Returns the data that is newer than the notebook's outputs, by the ids of their widgets.
export function keepWork(context, commands) {
  const newerData = new Map();

  // One click is enough to answer, and the reader may not think of it as a change to save.
  function save() {
    context.model.dirty = true;
    const autosaves = commands.isToggled("docmanager:toggle-autosave");
    if (autosaves && context.contentsModel?.writable) context.save().catch(console.warn);
  }

  function keep(cell, output, { data, entry }) {
    const id = widgetId(output);
    const dataChanged = differs(data, newerData.get(id) ?? output.data);
    newerData.set(id, data);
    const entryChanged = entry && setEntry(cell, entry);
    if (dataChanged || entryChanged) save();
  }

  function listener(event) {
    const id = event.detail.data[WIDGET_VIEW]?.model_id;
    if (!id) return;
    for (const cell of context.model.cells) {
      for (const { output } of ourOutputs(cell)) {
        if (widgetId(output) === id) keep(cell, output, event.detail);
      }
    }
  }
  const closed = new AbortController();
  document.addEventListener("regcore-work", listener, { signal: closed.signal });
  context.disposed.connect(() => closed.abort());
  return newerData;
}
