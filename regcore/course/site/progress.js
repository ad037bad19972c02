// What the reader has done: the score at the end of a page, the marks in Contents, and where to
// continue. All of it is read from the storage, whenever that changes.
import { element } from "../live/browser/data.js";
import { navigationType, removeStored, watchStorage } from "../live/web/storage.js";
import { keepPlace, kept, SITE, SITE_PREFIX } from "./reader_storage.js";

const CONFIRM_CLEAR =
  "Delete your answers, your code and your playground points from all pages of this course? " +
  "Work in the notebooks stays.";

function all(selector) {
  return /** @type {any[]} */ ([...document.querySelectorAll(selector)]);
}

function link(words, address) {
  const node = document.createElement("a");
  node.textContent = words;
  node.href = address;
  return node;
}

function markContents() {
  for (const mark of all("#contents [data-questions]")) {
    const keys = mark.dataset.questions.split(" ");
    const done = keys.filter((key) => kept(key) !== null).length;
    if (done === keys.length) mark.textContent = "✓ done";
    else mark.textContent = done ? `${done} of ${keys.length}` : "";
  }
}

function missedList(missed) {
  const list = element("ul", "missed");
  for (const { id, question } of missed) {
    const item = document.createElement("li");
    item.append(question.chosen ? "Missed: " : "Skipped: ");
    item.append(link(question.root.ariaLabel, `#${id}`));
    list.append(item);
  }
  return list;
}

function showScore() {
  const questions = all("regcore-question");
  const right = questions.filter(({ question }) => question.right);
  const open = questions.filter(({ question }) => question.chosen === null);
  const missed = questions.filter((node) => !right.includes(node) && !open.includes(node));
  const exercises = all("regcore-exercise");
  const passed = exercises.filter((exercise) => exercise.passed);

  const summary = element("p", "summary");
  summary.append(`You have ${right.length} of ${questions.length} questions right. `);
  if (exercises.length) {
    summary.append(`You have passed ${passed.length} of ${exercises.length} exercises. `);
  }
  if (open.length) {
    summary.append(link(`Go to the first of ${open.length} unanswered.`, `#${open[0].id}`));
  }
  document.getElementById("score")?.replaceChildren(summary, missedList(missed));
}

function showProgress() {
  markContents();
  showScore();
}

// A return to the lesson of the stored place keeps the question or exercise that it names.
function noteVisit() {
  const storedPage = JSON.parse(kept("place"))?.address.split("#")[0];
  if (storedPage !== document.querySelector("main").dataset.place) keepPlace();
}

function clearAll() {
  if (!confirm(CONFIRM_CLEAR)) return;
  removeStored(SITE.pathname, "sessionStorage");
  for (const figure of all("regcore-figure")) figure.clear();
  removeStored(SITE_PREFIX);
}

// It is filled while the page is parsed, so that nothing below it moves.
class ContinueLink extends HTMLElement {
  connectedCallback() {
    this.show();
    watchStorage(() => this.show());
  }

  show() {
    const place = JSON.parse(kept("place"));
    this.replaceChildren();
    if (place) this.append(link(`Continue with ${place.title}`, new URL(place.address, SITE)));
  }
}

customElements.define("regcore-continue", ContinueLink);

addEventListener("DOMContentLoaded", () => {
  document.getElementById("clear").onclick = clearAll;
  if (navigationType() !== "reload") noteVisit();
  showProgress();
  watchStorage(showProgress);
});
addEventListener("pageshow", (event) => {
  if (event.persisted) noteVisit();
});
