// Pagefind's search box. Its script and its index are fetched only when the reader opens it.
function loadIntoHead(tag, properties) {
  return new Promise((onload, onerror) => {
    const node = document.createElement(tag);
    Object.assign(node, properties, { onload, onerror });
    document.head.append(node);
  });
}

async function loadSearch(box, bundlePath) {
  box.textContent = "Loading the search…";
  try {
    await Promise.all([
      loadIntoHead("link", { rel: "stylesheet", href: `${bundlePath}pagefind-ui.css` }),
      loadIntoHead("script", { src: `${bundlePath}pagefind-ui.js` }),
    ]);
    box.textContent = "";
    new window.PagefindUI({ element: box, bundlePath, showSubResults: true, showImages: false });
  } catch {
    box.textContent = "The search could not be loaded. Check the connection, and open it again.";
  }
}

addEventListener("DOMContentLoaded", () => {
  const opener = document.getElementById("search");
  const dialog = document.querySelector("dialog");
  const box = dialog.querySelector("div");
  opener.hidden = location.protocol === "file:"; // there, a script may not read the index
  opener.onclick = async () => {
    dialog.showModal();
    if (!box.querySelector("input")) {
      await loadSearch(box, new URL(opener.dataset.bundle, location.href).pathname);
    }
    box.querySelector("input")?.focus();
  };
  dialog.onclick = ({ target }) => {
    const onLink = target instanceof Element && target.closest("a");
    if (target === dialog || onLink) dialog.close();
  };
});
