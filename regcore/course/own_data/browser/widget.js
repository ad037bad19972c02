// The panel as a Jupyter widget.
import { Panel } from "./panel.js";

function render({ model, el }) {
  // The kernel asks for one piece at a time. The ticket tells this view's file from another's.
  let file;
  let ticket;
  const panel = new Panel(el, {
    paths: true,
    send: (message) => model.send(message),
    upload(chosen) {
      [file, ticket] = [chosen, Math.random()];
      model.send({ kind: "offer", ticket, name: file.name, size: file.size });
    },
  });
  model.on("msg:custom", async (wanted) => {
    if (wanted.ticket !== ticket) return;
    try {
      const piece = await file.slice(wanted.start, wanted.end).arrayBuffer();
      model.send({ kind: "piece", ticket: wanted.ticket }, undefined, [piece]);
    } catch (error) {
      model.send({ kind: "unreadable", name: file.name, reason: error.message });
    }
  });
  const showStatus = () => panel.showStatus(model.get("status"));
  const showOverview = () => panel.showOverview(model.get("overview"));
  model.on("change:status", showStatus);
  model.on("change:overview", showOverview);
  showStatus();
  showOverview();
}

export default { render };
