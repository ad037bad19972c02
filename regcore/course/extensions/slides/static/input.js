// The keyboard and the mouse during a show. JupyterLab's own shortcuts and menus are kept out,
// because many of them change cells.
import { openNotes } from "./notes.js";

const PAGE_KEYS = { PageDown: 1, PageUp: -1 }; // a clicker's keys, which no control may keep
const TURNS = { ...PAGE_KEYS, ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1, " ": 1 };
const TEXT_BOX =
  "input:not([type=checkbox], [type=radio], [type=range], [type=file], [type=button])";
const TYPED_IN = `${TEXT_BOX}, textarea, select, [contenteditable=true]`;
const SLIDER = ".noUi-handle, [type=range]";
const PRESSED = "button, summary, input";
const FOCUSABLE = `${TYPED_IN}, ${PRESSED}, a[href], .jp-OutputArea-output [tabindex="0"]`;

// A control reached with Tab keeps the keys that work it. After a click, they turn the page.
let tabbedTo = null;

function keeps(control, key) {
  if (key in PAGE_KEYS) return false;
  if (control.matches(TYPED_IN)) return true;
  if (key.startsWith("Arrow")) {
    return (
      control.matches(SLIDER) ||
      (tabbedTo !== null && control.matches(".regcore-plot, [type=radio]"))
    );
  }
  return key === " " && control === tabbedTo && control.matches(PRESSED);
}

function isUsable(control) {
  return control.checkVisibility() && !control.matches(":disabled, [disabled] *, [inert] *");
}

function moveFocus(show, direction) {
  const onShow = `:is(.regcore-shown, .regcore-show-bar) :is(${FOCUSABLE})`;
  const stops = [...show.panel.node.querySelectorAll(onShow)].filter(isUsable);
  const now = stops.indexOf(document.activeElement);
  if (now >= 0) tabbedTo = stops.at((now + direction) % stops.length);
  else tabbedTo = stops.at(direction > 0 ? 0 : -1);
  tabbedTo.focus();
}

// From the first or last line, JupyterLab would go on to edit a cell that is not on the slide.
function leavesEditor(editor, key) {
  const { line } = editor.getCursorPosition();
  return (
    (key === "ArrowUp" && line === 0) || (key === "ArrowDown" && line === editor.lineCount - 1)
  );
}

// What the show does for this key, or null if the key is for the control or the browser.
function actionFor(show, { key, code, target, shiftKey, altKey, ctrlKey, metaKey }) {
  const modified = altKey || ctrlKey || metaKey;
  const editing = target.closest(".jp-CodeCell .jp-InputArea-editor");
  if (altKey && !ctrlKey && code === "KeyR") return () => show.leave();
  if (key === "Enter" && (modified || shiftKey)) {
    return () => editing && show.commands.execute("notebook:run-cell");
  }
  if (editing && !shiftKey && leavesEditor(show.notebook.activeCell.editor, key)) return () => {};
  if (modified || key === "Shift" || /^F\d/.test(key)) return null;
  if (show.blank) return () => show.setBlank(false);
  if (key === "Tab") return () => moveFocus(show, shiftKey ? -1 : 1);
  if (key === "Escape") {
    if (show.typed) return () => show.setTyped("");
    if (target.matches(`${TYPED_IN}, ${SLIDER}`) || target === tabbedTo) return () => show.focus();
    return () => show.leave();
  }
  if (keeps(target, key)) return null;
  if (shiftKey && /Arrow(Up|Down)/.test(key)) {
    return () => show.notebook.outerNode.scrollBy(0, (TURNS[key] * innerHeight) / 4);
  }
  if (key in TURNS) return () => show.turn(shiftKey && key === " " ? -1 : TURNS[key]);
  if (key === "Home" || key === "End") return () => show.goTo(key === "Home" ? 0 : Infinity);
  if (/^[bB.]$/.test(key)) return () => show.setBlank(true);
  if (/^[nN]$/.test(key)) return () => openNotes(show);
  if (/^\d$/.test(key)) return () => show.setTyped(show.typed + key);
  if (show.typed && key === "Backspace") return () => show.setTyped(show.typed.slice(0, -1));
  if (show.typed && key === "Enter") return () => show.jump(Number(show.typed));
  return null;
}

// Saving, and undoing in an editor, are JupyterLab's commands.
function isForJupyterLab({ key, target, ctrlKey, metaKey }) {
  if (!ctrlKey && !metaKey) return false;
  return key === "s" || (/^[zy]$/i.test(key) && target.closest(".cm-editor") !== null);
}

export function listen(currentShow) {
  function on(node, type, handle) {
    const listener = (event) => {
      if (currentShow() && !event.target.closest(".jp-Dialog")) handle(event, currentShow());
    };
    node.addEventListener(type, listener, { capture: node === window });
  }

  on(window, "keydown", (event, show) => {
    const action = actionFor(show, event);
    if (!action) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    action();
  });
  // By here the control has had the key, and JupyterLab, which listens on the document, has not.
  on(document.body, "keydown", (event) => {
    if (!isForJupyterLab(event)) event.stopPropagation();
  });
  on(window, "keyup", ({ key, target }, show) => {
    if (key === "Enter" && target.matches(TEXT_BOX)) show.focus();
  });
  on(window, "pointerdown", ({ target }, show) => {
    tabbedTo = null;
    if (!document.activeElement.contains(target)) show.focus();
  });
  on(window, "click", (_, show) => {
    if (show.blank) show.setBlank(false);
  });
  on(window, "dblclick", (event) => {
    if (event.target.closest(".jp-MarkdownCell")) event.stopPropagation();
  });
  on(document.body, "contextmenu", (event) => event.stopPropagation());
}
