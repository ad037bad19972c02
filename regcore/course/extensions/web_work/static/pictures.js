// Python in the browser has no matplotlib, so a figure's output holds its scene. A saved notebook gets
// a picture of that scene instead. site/lite.py joins the painter to this file.
import { unpack } from "../../../live/browser/data.js";
import { stillPicture } from "../../../live/browser/still.js";

const SCENE = "application/vnd.regcore.scene";
const MOST_REMEMBERED = 50;

const pictures = new Map(); // by scene, so that an autosave paints only what has changed
let styles = null;

async function pictureOf(scene) {
  if (!pictures.has(scene)) {
    styles ??= await (await fetch(new URL("figure.css", import.meta.url))).text();
    const bytes = Uint8Array.from(atob(scene), (letter) => letter.charCodeAt(0));
    if (pictures.size >= MOST_REMEMBERED) pictures.clear();
    pictures.set(scene, stillPicture(unpack(bytes), styles));
  }
  return pictures.get(scene);
}

async function withPicture(output) {
  if (!output.data?.[SCENE]) return output;
  const { [SCENE]: scene, ...data } = output.data;
  const address = await pictureOf(scene);
  data["image/png"] = address.replace("data:image/png;base64,", "");
  // Where an output has both, only its HTML is shown.
  if (data["text/html"]) {
    const image = document.createElement("img");
    Object.assign(image, output.metadata["image/png"], { src: address });
    data["text/html"] += image.outerHTML;
  }
  return { ...output, data };
}

async function withPictures(notebook) {
  const cells = [];
  for (const cell of notebook.cells) {
    if (!cell.outputs) cells.push(cell);
    else cells.push({ ...cell, outputs: await Promise.all(cell.outputs.map(withPicture)) });
  }
  return { ...notebook, cells };
}

export function savePictures(contents) {
  const save = contents.save.bind(contents);
  contents.save = async (path, file) => {
    if (!file.content?.cells) return save(path, file);
    let { content } = file;
    try {
      content = await withPictures(content);
    } catch (error) {
      console.error(error); // the work must be saved, even without its pictures
    }
    return save(path, { ...file, content });
  };
}
