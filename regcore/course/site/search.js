// Pagefind's search box. Its script and its index are fetched only when the reader opens it.
function load(tag, properties) {
  return new Promise((onload, onerror) =>
    document.head.append(
      Object.assign(document.createElement(tag), { ...properties, onload, onerror }),
    ),
  );
}

addEventListener("DOMContentLoaded", () => {
  const [button, dialog] = [document.getElementById("search"), document.querySelector("dialog")];
  const box = dialog.querySelector("div");
  button.hidden = location.protocol === "file:"; // there, a script may not read the index
  dialog.onclick = ({ target }) =>
    (target === dialog || /** @type {Element} */ (target).closest("a")) && dialog.close();
  button.onclick = async () => {
    dialog.showModal();
    if (!box.querySelector("input")) {
      const bundlePath = new URL(button.dataset.bundle, location.href).pathname;
      box.textContent = "Loading the search…";
      try {
        await Promise.all([
          load("link", { rel: "stylesheet", href: `${bundlePath}pagefind-ui.css` }),
          load("script", { src: `${bundlePath}pagefind-ui.js` }),
        ]);
        box.textContent = "";
        new window.PagefindUI({
          element: box,
          bundlePath,
          showSubResults: true,
          showImages: false,
        });
      } catch {
        box.textContent =
          "The search could not be loaded. Check the connection, and open it again.";
      }
    }
    box.querySelector("input")?.focus();
  };
});
