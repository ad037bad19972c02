// One notebook as slides. It keeps its own place: JupyterLab's active cell moves with every click.
import { updateNotes } from "./notes.js";
import { runTheRest } from "./running.js";
import { headingAbove, namesItsLesson, slideType, stepsOf } from "./steps.js";

const PLACE = "regcore-slides:place";
const BAR = `
  <span role="status"></span>
  <button name="previous" title="Previous slide" aria-label="Previous slide">‹</button>
  <button name="next" title="Next slide" aria-label="Next slide">›</button>
  <button name="leave" title="Leave the slides (Esc)" aria-label="Leave the slides">×</button>`;

export const savedPlace = () => JSON.parse(sessionStorage.getItem(PLACE));

export class Show {
  #bar = Object.assign(document.createElement("nav"), {
    className: "regcore-show-bar",
    innerHTML: BAR,
  });
  #heading = Object.assign(document.createElement("h2"), { className: "regcore-show-heading" });
  #steps = stepsOf([]);
  #step = 0;
  #typed = "";
  #running = true;
  #left = false;
  #onLeave;
  #windowingMode;

  // With no `step`, it opens at the active cell.
  constructor(commands, panel, step, onLeave) {
    this.commands = commands;
    this.panel = panel;
    this.notebook = panel.content;
    this.#onLeave = onLeave;
    this.#bar.onclick = ({ target }) => {
      if (!(target instanceof HTMLButtonElement)) return;
      if (target.name === "leave") this.leave();
      else this.turn(target.name === "next" ? 1 : -1);
    };
    this.#fillWindow(true);
    this.#open(step);
  }

  get blank() {
    return this.panel.hasClass("regcore-blank");
  }

  setBlank(on) {
    this.panel.toggleClass("regcore-blank", on);
    this.focus();
  }

  // The digits of a slide's number, before Enter is pressed.
  get typed() {
    return this.#typed;
  }

  setTyped(digits) {
    this.#typed = digits;
    this.#report();
  }

  get nowAndNext() {
    return this.#steps.slice(this.#step, this.#step + 2);
  }

  // The room votes on a question, and the next turn shows its answer.
  turn(direction) {
    const skip = this.notebook.node.querySelector(
      ".regcore-shown .regcore-question[data-open] .regcore-skip",
    );
    if (direction > 0 && skip) skip.click();
    else this.goTo(this.#step + direction);
  }

  jump(number) {
    const step = this.#steps.findIndex((step) => step.number >= number);
    this.goTo(step < 0 ? Infinity : step);
  }

  goTo(step) {
    this.#step = Math.max(0, Math.min(step, this.#steps.length - 1));
    const { cells } = this.#steps[this.#step];
    this.focus();
    for (const cell of this.notebook.widgets)
      cell.toggleClass("regcore-shown", cells.includes(cell));
    for (const cell of cells) cell.toggleClass("regcore-names-lesson", namesItsLesson(cell));
    this.#heading.textContent = headingAbove(this.#steps, this.#step);
    this.notebook.outerNode.scrollTop = 0;
    this.setTyped("");
    sessionStorage.setItem(
      PLACE,
      JSON.stringify({ path: this.panel.context.path, step: this.#step }),
    );
    updateNotes(this);
  }

  // Takes the keys back from a control or an editor.
  focus() {
    this.#bar.focus();
    this.notebook.mode = "command";
  }

  // Leaving on purpose brings the speaker's notes back. After a failure, the room is still watching.
  leave(failed) {
    this.#left = true;
    this.#onLeave();
    sessionStorage.removeItem(PLACE);
    this.panel.removeClass("regcore-blank");
    this.#fillWindow(false);
    if (this.panel.isDisposed) return;
    if (this.#windowingMode) this.#setWindowing(this.#windowingMode);
    const cells = this.notebook.widgets;
    for (const cell of cells) {
      cell.removeClass("regcore-shown");
      cell.toggleClass("regcore-notes", Boolean(failed) && slideType(cell) === "notes");
    }
    this.panel.fit(); // it has measured itself at the size of the window
    if (!this.panel.isVisible) return;
    const index = cells.indexOf(failed ?? this.#steps[this.#step].cells[0]);
    this.notebook.activeCellIndex = index;
    const node = this.notebook.activeCell?.node;
    node?.focus({ preventScroll: true });
    requestAnimationFrame(() => node?.scrollIntoView({ block: failed ? "end" : "start" }));
  }

  async #open(step) {
    const { panel, notebook } = this;
    await panel.context.ready;
    await panel.revealed;
    if (this.#left) return;
    // In this mode, JupyterLab takes the cells that it thinks are out of sight off the page.
    if (notebook.notebookConfig.windowingMode === "full") {
      this.#windowingMode = "full";
      this.#setWindowing("none");
    }
    const cells = notebook.widgets;
    this.#steps = stepsOf(cells);
    const begun = (step) => cells.indexOf(step.cells[0]) <= notebook.activeCellIndex;
    const atActiveCell = this.#steps.findLast(begun)?.number;
    this.goTo(step ?? this.#steps.findIndex(({ number }) => number === atActiveCell));
    for (const cell of cells) if (cell.model.type === "markdown") cell.rendered = true;
    await panel.sessionContext.ready;
    if (this.#left) return;
    const failed = await runTheRest(this.commands, panel);
    await Promise.all(cells.map((cell) => cell.ready)); // JupyterLab adds distant cells when it is idle
    if (this.#left) return;
    this.#running = false;
    updateNotes(this); // a question has notes only once it has run
    notebook.outerNode.scrollTop = 0; // JupyterLab scrolls to the last cell that it runs
    if (failed) this.leave(failed);
    else this.#report();
  }

  #setWindowing(windowingMode) {
    this.notebook.notebookConfig = { ...this.notebook.notebookConfig, windowingMode };
  }

  #fillWindow(on) {
    document.body.classList.toggle("regcore-presenting", on);
    this.panel.toggleClass("regcore-show", on);
    if (on) {
      for (let node = this.panel.node; node.id !== "main"; node = node.parentNode) {
        node.classList.add("regcore-on-top");
      }
      this.#bar.tabIndex = -1;
      this.panel.node.append(this.#bar);
      this.notebook.outerNode.prepend(this.#heading);
      this.#report();
    } else {
      for (const node of document.querySelectorAll(".regcore-on-top"))
        node.classList.remove("regcore-on-top");
      this.#bar.remove();
      this.#heading.remove();
    }
  }

  #report() {
    const place = `${this.#steps[this.#step].number} / ${this.#steps.at(-1).number}`;
    const progress = this.#running ? `Running the notebook… ${place}` : place;
    this.#bar.firstElementChild.textContent = this.#typed ? `Go to slide ${this.#typed}` : progress;
  }
}
