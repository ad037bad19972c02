// Each gallery of pictures becomes a live figure as it nears the window.
// An address such as #figure-shrinkage?lam=2&D=50 names a figure and its settings.
import { download, element } from "./browser/data.js";
import { Figure } from "./browser/figure.js";
import { Controls } from "./controls.js";
import { ask, waiting } from "./python.js";

const LOADING = "Loading the live figure…";
const FAILED = "The live figure could not be loaded, so these are still pictures. Reload the page to try again.";
const STOPPED = "This figure has stopped. Reload the page to start it again.";
const ADDRESS_MS = 300; // browsers limit how often the address may change

class Live {
  constructor(gallery) {
    this.gallery = gallery;
    this.status = gallery.appendChild(element("p", "status"));
    this.status.setAttribute("role", "status");
    this.send = (message, upload) => {
      const request = { figure: gallery.id, code: gallery.dataset.code, message, upload };
      ask(request, (answer) => this.receive(message, answer));
    };
  }

  open() {
    if (this.opened) return;
    this.opened = true;
    this.status.textContent = LOADING;
    this.send({ kind: "open" });
  }

  follow(settings) {
    this.open();
    this.send({ kind: "link", settings });
  }

  receive({ kind }, answer) {
    if (answer.error) return this.fail(answer.error);
    if (kind === "open") this.build(answer);
    if (answer.download) download(answer.download, answer.content);
    this.figure.show(answer.frame);
    this.status.textContent = answer.problem ?? "";
    // An earlier answer would pull a slider back from under the hand.
    if (!waiting(this.gallery.id)) this.controls.show(answer);
    if (kind !== "open" && answer.settings !== this.settings) this.remember(answer.settings);
  }

  build(answer) {
    const explorer = element("div", "explorer");
    this.settings = answer.settings;
    this.controls = new Controls(explorer, answer, this.send);
    this.figure = new Figure(explorer, answer.content, this.send);
    this.gallery.replaceChildren(explorer, this.status);
  }

  remember(settings) {
    this.settings = settings;
    clearTimeout(Live.timer);
    const address = `#${this.gallery.id}${settings && "?"}${settings}`;
    Live.timer = setTimeout(() => history.replaceState(null, "", address), ADDRESS_MS);
  }

  fail(error) {
    console.error(error);
    this.status.textContent = this.figure ? STOPPED : FAILED;
    this.figure?.disconnect("");
    for (const node of this.gallery.querySelectorAll(".regcore-explorer :is(input, button)")) node.disabled = true;
  }
}

const figures = new Map([...document.querySelectorAll(".gallery[data-code]")].map((node) => [node.id, new Live(node)]));

function followAddress() {
  const [id, settings = ""] = location.hash.slice(1).split("?");
  const figure = figures.get(id);
  figure?.follow(settings);
  figure?.gallery.scrollIntoView();
}

followAddress();
addEventListener("hashchange", followAddress);
const nearby = new IntersectionObserver(
  (entries) => entries.forEach(({ isIntersecting, target }) => isIntersecting && figures.get(target.id).open()),
  { rootMargin: "100% 0px" },
);
// The first figure starts Python while the student is still reading.
[...figures.values()][0]?.open();
for (const { gallery } of figures.values()) nearby.observe(gallery);

// The workbench needs more scripts and more of Python, so it waits until it nears the window.
const approaching = new IntersectionObserver(
  async (entries) => {
    for (const { target } of entries.filter(({ isIntersecting }) => isIntersecting)) {
      approaching.unobserve(target);
      new (await import("./workbench.js")).Workbench(target);
    }
  },
  { rootMargin: "100% 0px" },
);
for (const node of document.querySelectorAll(".regcore-workbench")) approaching.observe(node);
