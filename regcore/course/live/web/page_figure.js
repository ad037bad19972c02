// <regcore-figure>: recorded frames answer at once, and Python takes over at the first gesture that
// was not recorded. An address such as #figure-shrinkage?lam=2&D=50 names a figure and its settings.
//
// data-about is from recording.py. The others may be absent: data-frames, the folder of the recorded
// parts; data-page, the figure's own page; data-bare, on that page; data-worker and data-code, for Python.
import { download, element, unpack } from "../browser/data.js";
import { Figure } from "../browser/figure.js";
import { Controls } from "./controls.js";
import { python } from "./python.js";
import { Recording } from "./recording.js";
import { sharing } from "./sharing.js";

const RECORDED_ONLY = "This copy has no Python, so it shows only the settings that were recorded.";
const FAILED =
  "Python could not be loaded, so only the recorded settings work. Reload the page to try again.";
const NO_FRAMES = "The figure could not be loaded. Reload the page to try again.";
const ADDRESS_MS = 300; // browsers limit how often the address may change
const IDLE_MS = 1500; // the recorded frames have the line to themselves for this long

// Python starts by itself unless the reader saves data. A figure in someone else's page waits too.
const idle = new Promise((resolve) => {
  const later = () => (window.requestIdleCallback ?? setTimeout)(resolve);
  if (!navigator.connection?.saveData) addEventListener("load", () => setTimeout(later, IDLE_MS));
});
const nearby = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries)
      if (isIntersecting && target instanceof PageFigure) target.approach();
  },
  { rootMargin: "100% 0px" },
);
let lastTouched;
let addressTimer;

// A browser that forbids storage only forgets the settings at a reload.
function stored(name, settings) {
  try {
    if (settings !== undefined) sessionStorage.setItem(location.pathname + name, settings);
    return sessionStorage.getItem(location.pathname + name);
  } catch {
    return null;
  }
}

class PageFigure extends HTMLElement {
  opened = null; // a promise, once Python has been asked to build this figure
  live = false; // whether Python has taken over

  connectedCallback() {
    if (this.about) return;
    this.about = JSON.parse(this.dataset.about);
    this.recording = new Recording(this.about, this.dataset.frames);
    this.setting = this.recording.opening;
    this.shown = { ...this.about, setting: this.setting };
    this.settings = "";
    this.serial = 0;
    this.send = (gesture, upload) => this.receive(gesture, upload);
    this.build();

    // The playground's points are a student's work, so they also outlast a visit to another page.
    const returning =
      this.about.files ||
      performance.getEntriesByType("navigation")[0]?.toJSON().type !== "navigate";
    if (!this.followAddress() && returning && stored(this.id)) this.follow(stored(this.id));
    addEventListener("hashchange", () => this.followAddress());
    python.addEventListener("progress", () => this.ariaBusy === "true" && this.wait());
    nearby.observe(this);
  }

  build() {
    this.explorer = element("div", "explorer");
    this.controls = new Controls(this.explorer, this.about, this.send);
    this.status = element("p", "status");
    this.status.setAttribute("role", "status");
    this.progress = Object.assign(element("progress", "loading"), { ariaLabel: "Loading Python" });
    this.notice = element("div", "notice");
    this.append(this.explorer, this.status, sharing(this));
    this.figure = new Figure(this.explorer, this.about.stage, this.send);
    this.figure.panels.append(this.notice);
    this.figure.show({ ...this.about.scene, serial: undefined });
    this.figure.restyle();
    this.showControls();
    if (!this.dataset.worker && this.about.controls.length) this.status.textContent = RECORDED_ONLY;
  }

  get address() {
    return `#${this.id}${this.settings && "?"}${this.settings}`;
  }

  async approach() {
    nearby.unobserve(this);
    if (!this.live && !this.backdrop && this.ariaBusy !== "true")
      this.go(this.setting, { quietly: true });
    await Promise.allSettled([0, 1].map((number) => this.recording.part(number)));
    for (const number of this.about.parts.keys()) this.recording.part(number).catch(() => {}); // said when it is needed
    await idle;
    if (this.dataset.worker && !this.dataset.bare && this.about.buttons.length) this.open();
  }

  followAddress() {
    clearTimeout(addressTimer); // or a figure would write over the address that was just chosen
    lastTouched = null;
    const [id, settings = ""] = location.hash.slice(1).split("?");
    if (id !== this.id) return false;
    this.follow(settings);
    const reveal = () => this.dataset.bare || this.scrollIntoView();
    if (document.readyState === "loading") addEventListener("DOMContentLoaded", reveal);
    else reveal();
    return true;
  }

  follow(settings) {
    const { setting, whole } = this.recording.read(settings);
    this.playing = false;
    if (whole && !this.live) return this.go(setting);
    this.setting = setting;
    this.showControls();
    this.toPython(null, { settings });
    if (this.live) this.settings = settings;
  }

  receive(gesture, upload) {
    if (gesture.kind !== "wake") lastTouched = this;
    if (this.live) return this.ask(gesture, upload);
    const play = gesture.kind === "press" && this.about.buttons[gesture.number].style === "play";
    if (gesture.kind === "wake" || (play && !this.playing)) return this.step(play && gesture);
    this.playing = false;
    const next = play ? this.setting : this.recording.after(this.setting, gesture, this.shown);
    return next ? this.go(next) : this.toPython(gesture, { upload });
  }

  // One step of Play, as in session.py. A sweep that was not recorded is left to Python.
  step(press) {
    const { main } = this.shown;
    const stops = this.about.values[main]?.length;
    const next = this.setting.map((step, n) => (n === main ? (step + 1) % stops : step));
    if (stops && this.recording.has(next) && (press || this.playing)) {
      this.playing = next[main] < stops - 1;
      this.go(next);
    } else if (press) this.toPython(press);
    else {
      this.playing = false;
      this.showControls();
    }
  }

  async go(setting, { quietly = false } = {}) {
    this.setting = setting;
    const recorded = this.recording.has(setting);
    if (!recorded && !this.dataset.worker) return this.withoutPython(RECORDED_ONLY);
    if (!quietly) this.remember(this.recording.settings(setting));
    if (!this.recording.frames[setting.join()] || !this.backdrop) {
      this.showControls();
      this.wait();
      try {
        await (recorded ? this.recording.load(setting) : this.open());
      } catch {
        return this.withoutPython(NO_FRAMES);
      }
      if (this.setting !== setting || this.live) return; // the reader has moved on
      if (!recorded) return this.toPython(null);
    }
    this.shown = { ...this.recording.frames[setting.join()], setting };
    this.paint(this.recording.frames.backdrop, {
      ...this.shown,
      wake: this.playing ? this.shown.stepMs : null,
    });
    this.showControls();
  }

  paint(backdrop, frame) {
    if (!this.backdrop) this.figure.fill(backdrop);
    this.backdrop = true;
    this.figure.show({ ...frame, serial: ++this.serial });
    this.ariaBusy = "false";
    this.notice.replaceChildren();
  }

  // The controls at `setting`, even before its frame is known.
  showControls() {
    const { about, setting, shown, recording } = this;
    const reachable = (n) =>
      about.values[n].some(
        (_, step) => step !== setting[n] && recording.has(setting.with(n, step)),
      );
    const controls = shown.controls.map(({ index, enabled }, n) => ({
      index: enabled || setting[n] !== shown.setting[n] ? setting[n] : index,
      enabled: enabled && Boolean(this.dataset.worker || reachable(n)),
    }));
    const buttons = shown.buttons.map((button) => {
      if (button.style === "preset")
        return { ...button, pressed: about.presets[button.label] === setting.join() };
      if (button.style === "play") {
        return {
          ...button,
          label: this.playing ? "Pause" : "Play",
          enabled: button.enabled && controls[shown.main]?.enabled !== false,
        };
      }
      return {
        ...button,
        enabled: button.enabled && Boolean(this.dataset.worker || button.label === "Reset"),
      };
    });
    this.controls.show({ controls, buttons });
  }

  // The picture on show is out of date. The style sheet says so only if that lasts.
  wait() {
    this.ariaBusy = "true";
    const loading =
      this.opened && python.loaded < 1 && (this.live || !this.recording.has(this.setting));
    this.progress.value = python.loaded;
    if (loading)
      this.notice.replaceChildren(
        `Loading Python for this setting… ${Math.round(100 * python.loaded)}%`,
        this.progress,
      );
    else this.notice.replaceChildren(this.opened ? "Computing…" : "Loading…");
  }

  open() {
    this.opened ??= new Promise((resolve) => {
      python.ask(this, { message: { kind: "open" } }, (answer) => {
        if (answer.error) this.fail(answer.error);
        else this.dataset.python = "ready";
        this.computedBackdrop = answer.content && unpack(answer.content);
        resolve(undefined);
      });
    });
    if (this.ariaBusy === "true") this.wait();
    return this.opened;
  }

  // Python goes to the reader's setting before it draws anything here, so nothing jumps.
  toPython(gesture, { upload = undefined, settings = this.recording.settings(this.setting) } = {}) {
    if (!this.dataset.worker) return this.withoutPython(RECORDED_ONLY);
    this.live = true;
    this.open();
    this.ask({ kind: "link", settings });
    if (gesture) this.ask(gesture, upload);
  }

  ask(message, upload) {
    if (message.kind !== "wake") this.wait();
    python.ask(this, { message: { ...message, serial: this.pythonSerial }, upload }, (answer) => {
      if (answer.error) return this.fail(answer.error);
      if (answer.download) download(answer.download, answer.content);
      const frame = unpack(answer.frame);
      this.pythonSerial = frame.serial;
      this.paint(this.computedBackdrop, frame);
      this.status.textContent = answer.problem ?? "";
      if (python.waiting(this)) return; // an earlier answer would pull a slider back from under the hand
      this.controls.show(answer);
      this.remember(answer.settings);
    });
  }

  remember(settings) {
    if (settings === this.settings) return;
    this.settings = settings;
    stored(this.id, settings);
    if (lastTouched !== this) return;
    clearTimeout(addressTimer);
    addressTimer = setTimeout(() => history.replaceState(null, "", this.address), ADDRESS_MS);
  }

  fail(error) {
    console.error(error);
    delete this.dataset.worker;
    this.withoutPython(FAILED);
  }

  // Back to the last recorded picture, with the reason.
  withoutPython(reason) {
    if (this.status.textContent !== FAILED) this.status.textContent = reason;
    this.live = this.playing = false;
    this.ariaBusy = "false";
    this.notice.replaceChildren();
    if (reason !== NO_FRAMES) this.go(this.shown.setting);
  }
}

customElements.define("regcore-figure", PageFigure);
