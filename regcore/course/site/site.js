// What every page has: the theme, and a sign on whatever scrolls sideways.
const root = document.documentElement;
const system = matchMedia("(prefers-color-scheme: dark)");

function showTheme(theme) {
  root.dataset.theme = theme ?? (system.matches ? "dark" : "light");
  document
    .getElementById("theme")
    ?.setAttribute("aria-pressed", String(root.dataset.theme === "dark"));
}

// A browser that forbids storage still gets the theme, until the next page.
function storedTheme(theme) {
  try {
    if (theme) localStorage.setItem("regcore-theme", theme);
    return localStorage.getItem("regcore-theme");
  } catch {
    return theme;
  }
}

function markOverflow(node) {
  const hidden = node.scrollWidth - node.clientWidth;
  node.classList.toggle("more", hidden - node.scrollLeft > 2);
  if (hidden > 2) node.tabIndex = 0;
  else node.removeAttribute("tabindex");
}

const sizes = new ResizeObserver((entries) => {
  for (const { target } of entries) markOverflow(target);
});

function watchOverflow() {
  for (const node of document.querySelectorAll("main :is(pre, .table, .formula)")) {
    sizes.observe(node);
    node.addEventListener("scroll", () => markOverflow(node));
  }
}

addEventListener("regcore-content", watchOverflow);

showTheme(storedTheme());
system.addEventListener("change", () => showTheme(storedTheme()));
addEventListener("DOMContentLoaded", () => {
  const [button, contents] = ["theme", "contents"].map((id) => document.getElementById(id));
  button.onclick = () => showTheme(storedTheme(root.dataset.theme === "dark" ? "light" : "dark"));
  contents.onclick = ({ target }) => target instanceof HTMLAnchorElement && contents.hidePopover();
  showTheme(root.dataset.theme);
  watchOverflow();
});
