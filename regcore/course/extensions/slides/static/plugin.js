// Decides when a show starts: by command, for `regcore present`, after a reload and after a link.
import { listen } from "./input.js";
import { watchRuns } from "./running.js";
import { Show, savedPlace } from "./show.js";

const isNotebook = (widget) => widget?.hasClass("jp-NotebookPanel") ?? false;

function placeAtStart() {
  if (performance.getEntriesByType("navigation")[0].toJSON().type === "reload") return savedPlace();
  // Not a query, because JupyterLab prints its address with "?token=" simply added on.
  return location.pathname.includes("/workspaces/regcore-present") ? { step: 0 } : null;
}

function activate(app) {
  const href = new URL("show.css", import.meta.url);
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
  let show = null;
  let awaited = placeAtStart();

  function start(step) {
    awaited = null;
    show = new Show(app.commands, app.shell.currentWidget, step, () => {
      show = null;
    });
  }

  function followCurrentWidget() {
    const panel = app.shell.currentWidget;
    if (show?.panel === panel) return;
    if (show) {
      show.leave();
      awaited = isNotebook(panel) ? { step: 0 } : null;
    }
    if (!isNotebook(panel)) return;
    watchRuns(panel);
    if (!awaited) return;
    if (!awaited.path || awaited.path === panel.context.path) start(awaited.step);
  }

  app.commands.addCommand("regcore:slides", {
    label: "Slides",
    caption: "Run this notebook and show it as slides",
    describedBy: { args: { type: "object", properties: {} } },
    isEnabled: () => isNotebook(app.shell.currentWidget),
    execute: () => (show ? show.leave() : start()),
  });
  listen(() => show);
  app.restored.then(() => {
    app.shell.currentChanged.connect(followCurrentWidget);
    followCurrentWidget();
  });
}

export const plugin = { id: "regcore-slides:plugin", autoStart: true, activate };
