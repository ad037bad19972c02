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
