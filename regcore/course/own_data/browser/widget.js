// The panel as a Jupyter widget.
import { Panel } from "./panel.js";

function render({ model, el }) {
  const panel = new Panel(el, {
    paths: true,
    send: (message, piece) => model.send(message, undefined, piece ? [piece.buffer] : []),
  });
  // These two are the widget's state, so that they are still there after a reload.
  for (const part of ["overview", "status"]) {
    const show = () => panel.receive({ [part]: model.get(part) });
    model.on(`change:${part}`, show);
    show();
  }
  model.on("msg:custom", (news) => panel.receive(news));
}

export default { render };
