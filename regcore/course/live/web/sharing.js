// The row under a figure: its link, full screen, code for embedding it, and a file of it.
import { download, element } from "../browser/data.js";

// The text stays on show, since a frame or an insecure page may not use the clipboard.
async function copy(box, label, text) {
  const field = Object.assign(element("input", "copied"), {
    value: text,
    readOnly: true,
    ariaLabel: label,
  });
  const words = element("span", "copy-status");
  box.replaceChildren(words, field);
  field.select();
  try {
    await navigator.clipboard.writeText(text);
    words.textContent = `${label} copied.`;
  } catch {
    words.textContent = `${label} to copy:`;
  }
}

// The bare page, cut loose from the site: its link leads back there, and it asks for no Python.
async function save(page) {
  const copied = new DOMParser().parseFromString(await (await fetch(page)).text(), "text/html");
  for (const link of copied.querySelectorAll("a"))
    link.href = new URL(link.getAttribute("href"), page).href;
  for (const name of ["data-worker", "data-page"])
    copied.querySelector("regcore-figure").removeAttribute(name);
  download(page.pathname.split("/").at(-1), `<!doctype html>\n${copied.documentElement.outerHTML}`);
}

export function sharing(figure) {
  const [row, box] = [element("div", "sharing"), element("div", "copy")];
  box.setAttribute("role", "status");
  const page = figure.dataset.page && new URL(figure.dataset.page, location.href);
  const linked = (address) => new URL(figure.address, address).href;
  const add = (label, onclick) =>
    row.append(Object.assign(element("button", "share", label), { onclick }));

  add("Copy link", () => copy(box, "Link", linked(location.href)));
  if (page || document.fullscreenEnabled) {
    add("Full screen", () => {
      if (document.fullscreenElement) return document.exitFullscreen();
      figure.style.setProperty("--regcore-shape", figure.offsetWidth / figure.offsetHeight);
      return document.fullscreenEnabled ? figure.requestFullscreen() : open(linked(page)); // an iPhone cannot
    });
  }
  if (page) {
    add("Embed", () => {
      const { stage, controls, buttons, alt } = figure.about;
      const rows = Math.ceil(controls.length / 2) + Math.ceil(buttons.length / 8);
      const frame = Object.assign(document.createElement("iframe"), {
        title: alt,
        allow: "fullscreen",
        loading: "lazy",
      });
      frame.style.cssText = `width: 100%; max-width: 900px; height: ${stage.height + 40 * rows + 170}px; border: 0`;
      frame.src = linked(page);
      copy(box, "Code", frame.outerHTML);
    });
    // On a disk the page is already such a file, and a script may not read it.
    add("Download", () => (page.protocol === "file:" ? open(page) : save(page)));
  }
  row.append(box);
  return row;
}
