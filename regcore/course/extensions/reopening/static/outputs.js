// A saved figure is a picture with a note of the widget that it stood for. If the kernel still has
// that widget, it is shown again. saving.py saves in the same way for other front ends.
export const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";

const isOurs = (output) => Boolean(output.metadata?.regcore);

// The id of the output's widget, whether or not that is on show.
export function widgetId(output) {
  return (output.data[WIDGET_VIEW] ?? output.metadata.regcore).model_id;
}

// Each output of ours in a cell, with its number.
export function* ourOutputs(cell) {
  for (let number = 0; number < cell.outputs?.length; number++) {
    const model = cell.outputs.get(number);
    if (isOurs(model)) yield { number, output: model.toJSON() };
  }
}

function withoutWidget(output) {
  const { [WIDGET_VIEW]: view, ...data } = output.data;
  if (!view) return output;
  return { ...output, data, metadata: { ...output.metadata, regcore: view } };
}

// `change` returns the output that it was given, or another to take its place.
function rewrite(model, change) {
  for (const cell of model.cells ?? []) {
    for (const { number, output } of ourOutputs(cell)) {
      const changed = change(output, cell);
      if (changed !== output) cell.outputs.set(number, changed);
    }
  }
}

// `newerData` has what to save in place of an output's own data, by the id of its widget. To put it
// in the output itself would build the widget anew, and take the focus from the reader.
export function saveWithoutWidgets(model, newerData) {
  function saved(output) {
    if (!isOurs(output)) return output;
    const data = newerData.get(widgetId(output)) ?? output.data;
    return withoutWidget({ ...output, data });
  }
  const toJSON = model.toJSON.bind(model);
  model.toJSON = () => {
    const notebook = toJSON();
    for (const cell of notebook.cells) {
      if (cell.outputs) cell.outputs = cell.outputs.map(saved);
    }
    return notebook;
  };
}

export async function revive(context) {
  const { model, sessionContext } = context;
  await context.ready;
  rewrite(model, withoutWidget); // another program may have saved it
  await sessionContext.ready;
  const kernel = sessionContext.session?.kernel;
  const request = kernel?.requestCommInfo({ target_name: "jupyter.widget" });
  const reply = await request?.catch(() => null); // a restart cancels it, and ends every widget
  rewrite(model, (output, cell) => {
    const view = output.metadata.regcore;
    if (!reply?.content.comms?.[view.model_id]) return output;
    // JupyterLab shows widgets only in a trusted cell. The widget's random id proves that this
    // output came from the reader's own kernel.
    cell.trusted = true;
    return { ...output, data: { ...output.data, [WIDGET_VIEW]: view } };
  });
  // After a reload, JupyterLab no longer knows which output an update from the kernel is for.
  sessionContext.iopubMessage.connect((_, { header, content }) => {
    if (header.msg_type !== "update_display_data") return;
    const id = content.data[WIDGET_VIEW]?.model_id;
    if (!id) return;
    rewrite(model, (output) => {
      const wasReopened = output.metadata.regcore.model_id === id;
      return wasReopened ? { ...output, data: content.data } : output;
    });
  });
}
