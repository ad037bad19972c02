// <regcore-question>. data-about is from question.py, and data-key names the stored answer. Once it is
// answered, the figure with the id data-figure goes to data-settings.
import { Question } from "../live/browser/question.js";
import { kept } from "./progress.js";

class PageQuestion extends HTMLElement {
  connectedCallback() {
    if (this.question) return;
    const about = JSON.parse(this.dataset.about);
    // The words are stored, and not the letter, which may mean something else in a later edition.
    const words = Object.fromEntries([
      ["", ""],
      ...Object.entries(about.choices).map(([letter, [choice]]) => [letter, choice]),
    ]);
    this.question = new Question(this, about, (chosen) => {
      kept(this.dataset.key, words[chosen] ?? null);
      this.dispatchEvent(new Event("regcore-progress", { bubbles: true }));
      const figure = /** @type {any} */ (document.getElementById(this.dataset.figure));
      figure?.follow(chosen === null ? "" : this.dataset.settings);
      if (figure && chosen !== null) this.question.showWith(figure);
    });
    const stored = kept(this.dataset.key);
    this.question.show(Object.keys(words).find((letter) => words[letter] === stored) ?? null);
  }
}

customElements.define("regcore-question", PageQuestion);
