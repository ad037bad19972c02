// What every page has: the theme, typeset math, and a sign on whatever scrolls sideways.
const root = document.documentElement;
const system = matchMedia("(prefers-color-scheme: dark)");

function showTheme(theme) {
  root.dataset.theme = theme ?? (system.matches ? "dark" : "light");
  document.getElementById("theme")?.setAttribute("aria-pressed", root.dataset.theme === "dark");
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

const sizes = new ResizeObserver((entries) => entries.forEach(({ target }) => markOverflow(target)));

function watchOverflow() {
  for (const node of document.querySelectorAll("main :is(pre, .table, .MathJax_Display)")) {
    sizes.observe(node);
    node.onscroll = () => markOverflow(node);
  }
}

addEventListener("regcore-content", watchOverflow);

window.MathJax = {
  // WebKit crashes when math is measured in a closed fold-out, so each is typeset as it opens.
  tex2jax: { inlineMath: [["$", "$"]], processEscapes: true, ignoreClass: "gallery", skipTags: ["details", "pre", "code"] },
  "HTML-CSS": { availableFonts: [], preferredFont: null, webFont: "STIX-Web", imageFont: null, EqnChunk: 10, EqnChunkFactor: 1, EqnChunkDelay: 10 },
  "fast-preview": { disabled: true },
  messageStyle: "none",
  showMathMenu: false,
  menuSettings: { inTabOrder: false },
  AuthorInit: () => MathJax.Hub.Register.StartupHook("End", watchOverflow),
};

const typesetFoldOut = ({ target }) => target.open && MathJax.Hub.Queue(["Typeset", MathJax.Hub, [...target.children]], watchOverflow);
document.addEventListener("toggle", typesetFoldOut, true);

showTheme(storedTheme());
system.addEventListener("change", () => showTheme(storedTheme()));
addEventListener("DOMContentLoaded", () => {
  const [button, contents] = ["theme", "contents"].map((id) => document.getElementById(id));
  button.hidden = false;
  button.onclick = () => showTheme(storedTheme(root.dataset.theme === "dark" ? "light" : "dark"));
  contents.onclick = ({ target }) => target.href && contents.hidePopover();
  showTheme(root.dataset.theme);
  watchOverflow();
});
