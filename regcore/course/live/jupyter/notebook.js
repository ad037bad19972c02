// What a widget needs of the notebook around it.

export const isPresenting = () => document.body.classList.contains("regcore-presenting");

// extensions/reopening saves the widget's `to_save` as its output, and `entry` in the cell's metadata.
export function tellNotebook(model, entry) {
  const detail = { data: model.get("to_save"), entry };
  document.dispatchEvent(new CustomEvent("regcore-work", { detail }));
}

// Calls `action` once the widget's kernel has restarted or stopped. Returns a way to stop watching.
export function whenKernelEnds(model, action) {
  const { kernel } = model.widget_manager;
  const signals = kernel ? [kernel.statusChanged, kernel.disposed] : [];
  const stopWatching = () => {
    for (const signal of signals) signal.disconnect(check);
  };
  function check() {
    if (kernel.isDisposed || ["restarting", "autorestarting", "dead"].includes(kernel.status)) {
      stopWatching();
      action();
    }
  }
  for (const signal of signals) signal.connect(check);
  return stopWatching;
}
