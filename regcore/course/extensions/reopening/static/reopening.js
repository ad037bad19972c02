// A JupyterLab extension that undoes saving.py where it can. A saved figure is a picture with a note
// of the widget that it stood for. If the kernel still has that widget, it is shown again.
// JupyterLite has no server to save figures in that way, so there the dead widgets are dropped here.
(() => {
  const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";

  function rewrite(panel, change) {
    for (const cell of panel.model?.cells ?? []) {
      const { outputs } = cell;
      for (let n = 0; n < outputs?.length; n++) {
        const output = outputs.get(n).toJSON();
        const changed = output.metadata?.regcore && change(output.data, output.metadata, cell);
        if (changed) outputs.set(n, { ...output, ...changed });
      }
    }
  }

  async function revive(panel) {
    await panel.context.ready;
    rewrite(
      panel,
      ({ [WIDGET_VIEW]: view, ...data }, metadata) =>
        view && { data, metadata: { ...metadata, regcore: view } },
    );
    await panel.sessionContext.ready;
    const reply = await panel.sessionContext.session?.kernel?.requestCommInfo({
      target_name: "jupyter.widget",
    });
    rewrite(panel, (data, { regcore: view }, cell) => {
      if (!reply?.content.comms?.[view.model_id]) return null;
      // JupyterLab shows widgets only in a trusted cell. The widget's random id proves that this
      // output came from the reader's own kernel.
      cell.trusted = true;
      return { data: { ...data, [WIDGET_VIEW]: view } };
    });
    // After a reload, JupyterLab no longer knows which output an update from the kernel is for.
    panel.sessionContext.iopubMessage.connect((_, { header, content }) => {
      const id = header.msg_type === "update_display_data" && content.data[WIDGET_VIEW]?.model_id;
      if (id)
        rewrite(
          panel,
          (_data, { regcore: view }) => view.model_id === id && { data: content.data },
        );
    });
  }

  function activate(app) {
    const seen = new WeakSet();
    const look = () => {
      const panel = app.shell.currentWidget;
      if (!panel?.context || !panel.sessionContext || seen.has(panel)) return;
      seen.add(panel);
      revive(panel);
    };
    app.shell.currentChanged.connect(look);
    app.restored.then(look);
  }

  const plugin = { id: "regcore-reopening:plugin", autoStart: true, activate };
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["regcore-reopening"] = {
    init: async () => {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
})();
