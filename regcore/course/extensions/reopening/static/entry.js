// JupyterLab loads this as a plain script. The extension imports nothing of JupyterLab's own, and so
// needs no build step.
window._JUPYTERLAB ??= {};
window._JUPYTERLAB["regcore-reopening"] = {
  init: async () => {},
  get: async () => {
    const { plugin } = await import("./plugin.js");
    return () => plugin;
  },
};
