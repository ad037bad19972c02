// JupyterLab takes a key that is pressed anywhere in a notebook for a command: X cuts the cell, and
// Shift+B adds a heading. In our outputs, a key counts as pressed outside the notebook instead. So
// saving and the slide show still work, and no command that edits cells can match.
import { ourOutputs } from "./outputs.js";

function runsTheCell({ key, shiftKey, ctrlKey, metaKey, altKey }) {
  return key === "Enter" && !altKey && (shiftKey || ctrlKey || metaKey);
}

function isInOurOutput(notebook, target) {
  // The box of Python's input() is JupyterLab's own.
  if (!target.closest(".jp-OutputArea") || target.closest(".jp-Stdin")) return false;
  const cell = notebook.widgets.find(({ node }) => node.contains(target));
  return Boolean(cell) && [...ourOutputs(cell.model)].length > 0;
}

export function guardKeys(panel) {
  // By here the control has had the key, and JupyterLab, which listens on the document, has not.
  panel.node.addEventListener("keydown", (event) => {
    if (panel.hasClass("regcore-show")) return; // a show has rules of its own
    if (runsTheCell(event) || !isInOurOutput(panel.content, event.target)) return;
    event.stopPropagation();
    if (event.defaultPrevented) return;
    const outside = new KeyboardEvent("keydown", event);
    panel.node.dispatchEvent(outside);
    if (outside.defaultPrevented) event.preventDefault();
  });
}
