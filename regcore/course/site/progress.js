// What the reader has done: the score at the end of a page, the marks in Contents, and where to continue.
// It stays in this browser. Sites that share a host are kept apart by their folders.
import { element } from "../live/browser/data.js";

const SITE = new URL(".", /** @type {HTMLScriptElement} */ (document.currentScript).src);
export const storageKey = (name) => `regcore:${SITE.pathname}:${name}`;

// Reads a text, after writing it if one is given. Null removes it. A browser may forbid all of this.
export function kept(name, text) {
  try {
    if (text === null) localStorage.removeItem(storageKey(name));
    else if (text !== undefined) localStorage.setItem(storageKey(name), text);
    return localStorage.getItem(storageKey(name));
  } catch {
    return null;
  }
}

const all = (selector) => /** @type {any[]} */ ([...document.querySelectorAll(selector)]);
const link = (words, href) =>
  Object.assign(document.createElement("a"), { textContent: words, href });

function markContents() {
  for (const mark of all("#contents [data-questions]")) {
    const keys = mark.dataset.questions.split(" ");
    const done = keys.filter((key) => kept(key) !== null).length;
    if (done === keys.length) mark.textContent = "✓ done";
    else mark.textContent = done ? `${done} of ${keys.length}` : "";
  }
}

function showScore() {
  const [questions, exercises] = [all("regcore-question"), all("regcore-exercise")];
  const answered = questions.filter(({ question }) => question.chosen !== null);
  const missed = answered.filter(({ question }) => !question.right);
  const open = questions.filter((node) => !answered.includes(node));
  const passed = exercises.filter(({ dataset }) => kept(`${dataset.key}.passed`));
  const summary = element(
    "p",
    "summary",
    `You have ${answered.length - missed.length} of ${questions.length} questions right. `,
  );
  if (exercises.length)
    summary.append(`You have passed ${passed.length} of ${exercises.length} exercises. `);
  if (open.length)
    summary.append(link(`Go to the first of ${open.length} unanswered.`, `#${open[0].id}`));
  const list = element("ul", "missed");
  for (const { id, question } of missed) {
    list
      .appendChild(document.createElement("li"))
      .append(question.chosen ? "Missed: " : "Skipped: ", link(question.root.ariaLabel, `#${id}`));
  }
  document.getElementById("score")?.replaceChildren(summary, list);
}

function rememberPlace(hash = "") {
  const { place, title } = document.querySelector("main").dataset;
  if (place) kept("place", JSON.stringify({ address: place + hash, title }));
}

function clearAll() {
  if (
    !confirm(
      "Delete your answers and your code from all pages of this course? Work in the notebooks stays.",
    )
  )
    return;
  for (const key of Object.keys(localStorage))
    if (key.startsWith(storageKey(""))) localStorage.removeItem(key);
  location.reload();
}

// It is filled while the page is parsed, so that nothing below it moves.
customElements.define(
  "regcore-continue",
  class extends HTMLElement {
    connectedCallback() {
      const place = JSON.parse(kept("place"));
      if (place)
        this.replaceChildren(link(`Continue with ${place.title}`, new URL(place.address, SITE)));
    }
  },
);

addEventListener("regcore-progress", ({ target }) => {
  rememberPlace(`#${/** @type {HTMLElement} */ (target).id}`);
  markContents();
  showScore();
});
addEventListener("DOMContentLoaded", () => {
  document.getElementById("clear").onclick = clearAll;
  if (!kept("place")) rememberPlace();
  markContents();
  showScore();
});
