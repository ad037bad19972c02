// What every page has: the theme, and a sign on whatever scrolls sideways.
import { store, stored, watchStorage } from "../live/web/storage.js";

const THEME_KEY = "regcore-theme";
const root = document.documentElement;
const system = matchMedia("(prefers-color-scheme: dark)");

function showTheme() {
  const theme = stored(THEME_KEY) ?? (system.matches ? "dark" : "light");
  if (root.dataset.theme !== theme) root.dataset.theme = theme;
  document.getElementById("theme")?.setAttribute("aria-pressed", String(theme === "dark"));
}

function toggleTheme() {
  store(THEME_KEY, root.dataset.theme === "dark" ? "light" : "dark");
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

showTheme();
system.addEventListener("change", showTheme);
watchStorage(showTheme);
addEventListener("DOMContentLoaded", () => {
  const contents = document.getElementById("contents");
  contents.onclick = ({ target }) => {
    if (target instanceof Element && target.closest("a")) contents.hidePopover();
  };
  document.getElementById("theme").onclick = toggleTheme;
  showTheme();
  watchOverflow();
});
