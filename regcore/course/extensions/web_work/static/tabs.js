// Every tab of the browser has its own copy of an open document, and they share one storage. A copy
// that the reader has not changed is never saved, and gives way to newer work from another tab.

// What the reader has typed, answered or drawn.
export function workIn({ sharedModel }) {
  if (!sharedModel.cells) return sharedModel.getSource();
  const cells = sharedModel.cells.map((cell) => {
    const { slideshow, tags, regcore_answers, regcore_board } = cell.getMetadata();
    return [cell.cell_type, cell.getSource(), slideshow, tags, regcore_answers, regcore_board];
  });
  return JSON.stringify(cells);
}

// All that is worth saving. Starting a kernel changes only the rest of a notebook's metadata.
function contentOf(model) {
  if (!model.sharedModel.cells) return model.toString();
  const { cells, metadata } = model.toJSON();
  for (const cell of cells) delete cell.metadata.trusted;
  return JSON.stringify([cells, { ...metadata, kernelspec: null, language_info: null }]);
}

export function followOtherTabs(context, contents) {
  const { model } = context;
  const save = context.save.bind(context);
  const revert = context.revert.bind(context);
  const snapshot = () => ({ work: workIn(model), content: contentOf(model) });
  let stored = null; // the document as this tab last read or wrote it
  let saves = 0; // under way
  let reverts = 0;

  context.ready.then(() => {
    stored = snapshot();
  });

  context.revert = async () => {
    await revert();
    reverts++;
    stored = snapshot();
  };

  // Returns whether it has taken the other tab's work.
  async function takeNewerWork() {
    const file = await contents.get(context.path, { content: false }).catch(() => null);
    if (!file || saves > 0 || workIn(model) !== stored.work) return false;
    if (new Date(file.last_modified) <= new Date(context.contentsModel.last_modified)) return false;
    await context.revert();
    return true;
  }

  context.save = async () => {
    await context.ready;
    if (await takeNewerWork()) return;
    const saving = snapshot();
    if (saves === 0 && saving.content === stored.content) {
      model.dirty = false;
      return;
    }
    const revertsBefore = reverts; // the dialog about a conflict can turn a save into a revert
    saves++;
    try {
      await save();
    } finally {
      saves--;
    }
    if (reverts === revertsBefore) stored = saving;
    // JupyterLab counts an edit that was made during the save as saved.
    model.dirty = contentOf(model) !== stored.content;
  };

  const closed = new AbortController();
  addEventListener("focus", () => stored && takeNewerWork(), { signal: closed.signal });
  context.disposed.connect(() => closed.abort());
}
