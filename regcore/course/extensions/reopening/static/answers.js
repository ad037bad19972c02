// Keeps what live/jupyter/asking.js reports in the cell's metadata. lessons/answers.py has the format.
import { ourOutputs, widgetId } from "./outputs.js";

const ANSWERS = "regcore_answers";

// A `choice` of null means that the question is open again. Returns whether anything changed.
function setAnswer(cell, question, choice) {
  const answers = { ...cell.getMetadata(ANSWERS) };
  if ((answers[question] ?? null) === choice) return false;
  if (choice === null) delete answers[question];
  else answers[question] = choice;
  if (Object.keys(answers).length) cell.setMetadata(ANSWERS, answers);
  else cell.deleteMetadata(ANSWERS);
  return true;
}

const appearance = (data) => data["text/html"] ?? "";

// Returns the data that an answer has made newer than the notebook's outputs, by their widgets' ids.
export function keepAnswers(context, commands) {
  const newerData = new Map();

  function keep(cell, { question, choice, outputs }) {
    const reported = [...ourOutputs(cell)].filter(({ output }) => widgetId(output) in outputs);
    if (!reported.length) return;
    let changed = setAnswer(cell, question, choice);
    for (const { output } of reported) {
      const id = widgetId(output);
      const before = newerData.get(id) ?? output.data;
      if (appearance(before) !== appearance(outputs[id])) changed = true;
      newerData.set(id, outputs[id]);
    }
    if (changed) saveSoon();
  }

  // An answer is one click, and the reader may not think of it as a change that needs saving.
  function saveSoon() {
    context.model.dirty = true;
    const autosaves = commands.isToggled("docmanager:toggle-autosave");
    if (autosaves && context.contentsModel?.writable) context.save().catch(console.warn);
  }

  function listener(event) {
    for (const cell of context.model.cells) keep(cell, event.detail);
  }
  const closed = new AbortController();
  document.addEventListener("regcore-answer", listener, { signal: closed.signal });
  context.disposed.connect(() => closed.abort());
  return newerData;
}
