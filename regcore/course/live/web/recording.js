// The frames that recording.py made, and which setting a gesture leads to. A setting is a list with
// the step of each control.
import { ARRAYS } from "../browser/data.js";

const arrivals = new Map();

function arrival(name) {
  if (!arrivals.has(name)) {
    const entry = {};
    entry.promise = new Promise((resolve, reject) => Object.assign(entry, { resolve, reject }));
    arrivals.set(name, entry);
  }
  return arrivals.get(name);
}

// Each part is a script that calls this, because a page on a disk may not fetch.
window.regcoreFrames = (name, text) => arrival(name).resolve(text);

export async function decompress(text) {
  const packed = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  const bytes = await new Response(
    new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip")),
  ).arrayBuffer();
  const length = new DataView(bytes).getUint32(0, true);
  const places = new Uint8Array(bytes, 4 + length);
  const total = places.length / 4;
  const arrays = [];
  let at = 0;
  const entries = JSON.parse(
    new TextDecoder().decode(new Uint8Array(bytes, 4, length)),
    (_, part) => {
      if (!part?.dtype) return part;
      const { shape, step, base } = part;
      const whole = new Int32Array(shape.reduce((a, b) => a * b, 1));
      const columns = whole.length / shape[0];
      for (let column = 0; column < columns; column++) {
        for (let i = column, running = 0; i < whole.length; i += columns, at++) {
          const change =
            places[at] |
            (places[at + total] << 8) |
            (places[at + 2 * total] << 16) |
            (places[at + 3 * total] << 24);
          running += (change >>> 1) ^ -(change & 1);
          whole[i] = running + (base < 0 ? 0 : arrays[base][i]);
        }
      }
      arrays.push(whole);
      const array = new ARRAYS[part.dtype](whole);
      for (let i = 0; step !== 1 && i < array.length; i++) array[i] *= step;
      return Object.assign(array, { shape, step });
    },
  );
  return Object.fromEntries(entries);
}

const stepsOf = (key) => (key ? key.split(",").map(Number) : []);

export class Recording {
  // With no `folder`, the parts are further down in this page.
  constructor(about, folder) {
    this.about = about;
    this.folder = folder;
    this.opening = stepsOf(about.opening);
    this.parts = [];
    /** @type {Record<string, any>} */
    this.frames = {};
  }

  has(setting) {
    return setting.join() in this.about.partOf;
  }

  // The first part has the backdrop, so every frame needs it.
  async load(setting) {
    await Promise.all([this.part(0), this.part(this.about.partOf[setting.join()])]);
  }

  part(number) {
    const name = this.about.parts[number];
    if (name && !this.parts[number]) {
      const { promise, reject } = arrival(name);
      if (this.folder) {
        document.head.append(
          Object.assign(document.createElement("script"), {
            src: `${this.folder}${name}.js`,
            onerror: reject,
          }),
        );
      }
      this.parts[number] = promise
        .then(decompress)
        .then((frames) => Object.assign(this.frames, frames));
    }
    return this.parts[number];
  }

  // The setting after a gesture, or null if only Python knows what the gesture does.
  after(setting, gesture, shown) {
    const { controls, buttons, presets, slides } = this.about;
    const next = [...setting];
    const number = (name) => controls.findIndex((control) => control.name === name);
    if (gesture.kind === "move") next[number(gesture.name)] = gesture.index;
    else if (gesture.kind === "press") {
      const { label, style } = buttons[gesture.number];
      if (style === "preset") return stepsOf(presets[label]);
      return label === "Reset" ? this.opening : null;
    } else if (gesture.kind === "slide") {
      for (const [name, { side, places }] of Object.entries(slides[gesture.panel])) {
        const distances = places.map((place) => Math.abs(place - gesture[side]));
        if (shown.controls[number(name)].enabled)
          next[number(name)] = distances.indexOf(Math.min(...distances));
      }
    } else return null;
    return next;
  }

  // As remote.py writes them in an address.
  settings(setting) {
    if (setting.join() === this.about.opening) return "";
    return String(
      new URLSearchParams(
        this.about.controls.map(({ name }, n) => [name, this.about.values[n][setting[n]]]),
      ),
    );
  }

  // The controls that a link sets, and whether that is all that it says.
  read(settings) {
    const setting = [...this.opening];
    let whole = true;
    for (const [name, text] of new URLSearchParams(settings)) {
      const n = this.about.controls.findIndex((control) => control.name === name);
      const step = this.about.values[n]?.findIndex(
        (value) => value === text || Number(value) === Number(text || NaN),
      );
      if (step >= 0) setting[n] = step;
      else whole = false;
    }
    return { setting, whole };
  }
}
