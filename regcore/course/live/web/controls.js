// Native controls, built from the description that remote.py gives, and kept in step with it.
import { element } from "../browser/data.js";

// One byte more than any figure accepts, so that a huge file is refused without being read.
const UPLOAD_BYTES = 1_000_001;

function button(label, onclick, style = "") {
  const node = Object.assign(element("button", "button", label), { type: "button", onclick });
  if (style) node.classList.add(`regcore-${style}`);
  return node;
}

function input(type, properties) {
  return Object.assign(document.createElement("input"), { type, ...properties });
}

// Each kind fills a row, and returns a function that shows a step of it.
const KINDS = {
  Slider(row, { label, words }, move) {
    const slider = input("range", { max: words.length - 1, ariaLabel: label });
    const readout = element("b", "readout");
    const show = (index) => {
      slider.value = index;
      readout.textContent = words[index];
      slider.setAttribute("aria-valuetext", words[index]);
    };
    slider.oninput = () => {
      show(slider.valueAsNumber);
      move(slider.valueAsNumber);
    };
    row.append(element("span", "caption", label), slider, readout);
    return show;
  },
  Toggle(row, { label }, move) {
    const box = input("checkbox", { oninput: () => move(Number(box.checked)) });
    row.append(element("label", "toggle", label));
    row.firstChild.prepend(box);
    return (index) => (box.checked = Boolean(index));
  },
  Choice(row, { label, words }, move) {
    const buttons = words.map((word, index) => button(word, () => move(index)));
    row.append(element("span", "caption", label), ...buttons);
    row.setAttribute("role", "group");
    row.ariaLabel = label;
    return (index) => {
      for (const [n, node] of buttons.entries()) node.setAttribute("aria-pressed", n === index);
    };
  },
};

function fileButtons(send) {
  const picker = input("file", { hidden: true });
  picker.onchange = async () => {
    const [file] = picker.files;
    const upload = new Uint8Array(await file.slice(0, UPLOAD_BYTES).arrayBuffer());
    picker.value = ""; // so that the same file can be chosen again
    send({ kind: "load", name: file.name }, upload);
  };
  return [
    button("Load", () => picker.click()),
    button("Save", () => send({ kind: "save" })),
    picker,
  ];
}

export class Controls {
  constructor(parent, { controls, buttons, files }, send) {
    const [sliders, presets, commands, tools] = ["controls", "row", "commands", "row"].map((name) =>
      element("div", name),
    );
    this.controls = controls.map((control) => {
      const row = sliders.appendChild(element("div", "control"));
      const move = (index) => send({ kind: "move", name: control.name, index });
      return { row, show: KINDS[control.kind](row, control, move) };
    });
    this.buttons = buttons.map(({ label, action, style, hint }) => {
      const row = action.kind === "tool" ? tools : style === "preset" ? presets : commands;
      return row.appendChild(
        Object.assign(
          button(label, ({ target }) => target.ariaDisabled !== "true" && send(action), style),
          { title: hint },
        ),
      );
    });
    presets.append(commands);
    if (files) tools.append(...fileButtons(send));
    parent.append(sliders, presets, tools);
  }

  show({ controls, buttons }) {
    controls.forEach(({ index, enabled }, n) => {
      const { row, show } = this.controls[n];
      show(index);
      row.setAttribute("aria-disabled", !enabled);
      for (const node of row.querySelectorAll("input, button")) node.disabled = !enabled;
    });
    buttons.forEach(({ label, pressed, enabled }, n) => {
      const node = this.buttons[n];
      if (node.textContent !== label) node.textContent = label;
      if (pressed !== null) node.setAttribute("aria-pressed", pressed);
      node.ariaDisabled = !enabled; // truly disabled, it would drop the keyboard's focus
    });
  }
}
