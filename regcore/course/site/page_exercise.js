// <regcore-exercise>: an editor, and the notebook's check. data-about has the stub and the hints,
// data-editor is the address of CodeMirror, and data-worker and data-code are for Python.
import { element } from "../live/browser/data.js";
import { Python } from "../live/web/python.js";
import { kept, storageKey } from "./progress.js";

// A Python of their own, so that Stop, or whatever an attempt changes, leaves the figures alone.
const checker = new Python();
const NOT_SAVED = "This browser does not let the page store your code. Copy it before you leave.";
const NO_PYTHON = "Python could not be loaded, or it ran out of memory. Press Check to try again.";
const editorWanted = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries)
      if (isIntersecting && target instanceof PageExercise) target.openEditor();
  },
  { rootMargin: "50% 0px" },
);

class PageExercise extends HTMLElement {
  connectedCallback() {
    if (this.about) return;
    this.about = JSON.parse(this.dataset.about);
    this.box = element("div", "editor");
    this.box.append(element("pre", "source", kept(this.dataset.key) ?? this.about.stub));
    const button = (label, onclick) =>
      Object.assign(element("button", "button", label), { onclick });
    this.run = button("Check", () => (this.running ? checker.stop() : this.check()));
    this.run.classList.add("regcore-check");
    this.status = element(
      "span",
      "status",
      "Ctrl + Enter checks. Esc and then Tab leaves the editor.",
    );
    this.result = Object.assign(element("div", "verdict"), { innerHTML: this.about.hints });
    for (const node of [this.status, this.result]) node.setAttribute("role", "status");
    const row = element("div", "row");
    row.append(
      this.run,
      button("Start again", () => this.startAgain()),
      this.status,
    );
    this.append(this.box, row, this.result);
    checker.addEventListener("progress", () => this.running && this.showProgress());
    // Otherwise a second tab would write its older code over the newer.
    addEventListener(
      "storage",
      ({ key, newValue }) =>
        key === storageKey(this.dataset.key) && this.editor?.set(newValue ?? this.about.stub),
    );
    editorWanted.observe(this);
  }

  get source() {
    return this.editor?.get() ?? this.box.textContent;
  }

  async openEditor() {
    editorWanted.unobserve(this);
    try {
      const { edit } = await import(new URL(this.dataset.editor, location.href).href);
      this.box.replaceChildren();
      this.editor = edit(this.box, kept(this.dataset.key) ?? this.about.stub, {
        onChange: () => this.save(),
        onRun: () => this.running || this.check(),
      });
    } catch {
      this.status.textContent = "The editor could not be loaded. Reload the page to try again.";
    }
  }

  save() {
    const source = this.source === this.about.stub ? null : this.source;
    if (kept(this.dataset.key, source) !== source) this.status.textContent = NOT_SAVED;
  }

  startAgain() {
    if (
      this.source === this.about.stub ||
      !confirm("Replace your code for this exercise with the empty function?")
    )
      return;
    this.editor?.set(this.about.stub);
    this.result.innerHTML = this.about.hints;
    this.record(false);
  }

  showProgress() {
    this.status.textContent =
      checker.loaded < 1 ? `Loading Python… ${Math.round(100 * checker.loaded)}%` : "Checking…";
  }

  check() {
    this.running = true;
    this.run.textContent = "Stop";
    this.showProgress();
    checker.ask(
      this,
      { message: { source: this.source } },
      ({ stopped, error, html, printed, right }) => {
        this.running = false;
        this.run.textContent = "Check";
        this.status.textContent = "";
        if (stopped) this.status.textContent = "Stopped. Does one of your loops never end?";
        else if (error) {
          console.error(error);
          checker.stop();
          this.status.textContent = NO_PYTHON;
        } else {
          this.result.innerHTML = html; // Python has escaped all that came from the attempt
          if (printed) this.result.prepend(element("pre", "printed", printed));
          this.record(right);
        }
      },
    );
  }

  record(passed) {
    kept(`${this.dataset.key}.passed`, passed ? "yes" : null);
    this.dispatchEvent(new Event("regcore-progress", { bubbles: true }));
  }
}

customElements.define("regcore-exercise", PageExercise);
