// The browser's storage. A browser may forbid it, and then texts last only as long as the page.
const unsaved = new Map();
const storageWatchers = [];

// Sites that share a host are kept apart by their folders.
export function storagePrefix(site) {
  return `regcore:${site.pathname}:`;
}

export function stored(key, area = "localStorage") {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    return window[area].getItem(key);
  } catch {
    return null;
  }
}

// Null removes the text. The result says whether it will outlast the page.
export function store(key, text, area = "localStorage") {
  unsaved.delete(key);
  try {
    if (text === null) window[area].removeItem(key);
    else window[area].setItem(key, text);
  } catch {
    unsaved.set(key, text);
  }
  if (area === "localStorage") tellStorageWatchers();
  return !unsaved.has(key);
}

export function removeStored(prefix, area = "localStorage") {
  const keys = [...unsaved.keys()];
  try {
    keys.push(...Object.keys(window[area]));
  } catch {
    // Then all that there is, is unsaved.
  }
  for (const key of keys) {
    if (key.startsWith(prefix)) store(key, null, area);
  }
}

// It is called whenever localStorage may have changed, in this tab or in another.
export function watchStorage(watcher) {
  storageWatchers.push(watcher);
}

function tellStorageWatchers() {
  for (const watcher of storageWatchers) watcher();
}

addEventListener("storage", tellStorageWatchers);
// The Back button can bring back a page that has slept through the changes.
addEventListener("pageshow", (event) => {
  if (event.persisted) tellStorageWatchers();
});

// "navigate", "reload" or "back_forward".
export function navigationType() {
  return performance.getEntriesByType("navigation")[0]?.toJSON().type;
}
