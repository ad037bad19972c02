function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

function padOver([left, bottom, width, height]) {
  const pad = element("div", "regcore-pad");
  for (const [side, share] of Object.entries({ left, bottom, width, height })) {
    pad.style[side] = `${100 * share}%`;
  }
  return pad;
}

function position(pad, event) {
  const box = pad.getBoundingClientRect();
  return {
    across: (event.clientX - box.left) / box.width,
    up: (box.bottom - event.clientY) / box.height,
  };
}

function clickPad(model, box) {
  const pad = padOver(box);
  pad.onpointerdown = (event) => {
    if (event.button === 0) model.send(position(pad, event));
  };
  return pad;
}

function dragPad(model, box, number) {
  const pad = padOver(box);
  const report = (event) => {
    const { across, up } = position(pad, event);
    // The time makes a second press on the same spot count as a change.
    model.set("pointer", [number, across, up, event.timeStamp]);
    model.save_changes();
  };
  pad.onpointerdown = (event) => {
    if (event.button !== 0) return;
    pad.setPointerCapture(event.pointerId);
    report(event);
  };
  pad.onpointermove = (event) => pad.hasPointerCapture(event.pointerId) && report(event);
  return pad;
}

// The browser takes the file, so it works on a shared server and overwrites nothing.
function downloads(model) {
  const menu = element("div", "regcore-downloads");
  let awaited = 0;
  for (const kind of ["png", "svg", "pdf"]) {
    const button = element("button", "", kind.toUpperCase());
    button.title = button.ariaLabel = `Download as ${kind.toUpperCase()}`;
    button.onclick = () => {
      awaited++;
      model.send({ download: kind });
    };
    menu.append(button);
  }
  model.on("msg:custom", ({ download }, [content]) => {
    if (!awaited) return; // another view of this explorer asked for it
    awaited--;
    const link = element("a", "");
    link.href = URL.createObjectURL(new Blob([content]));
    link.download = `figure.${download}`;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  });
  return menu;
}

function render({ model, el }) {
  const [width, height] = model.get("size");
  const stage = element("div", "regcore-stage");
  stage.style.aspectRatio = `${width} / ${height}`;
  const canvas = element("canvas", "");
  canvas.setAttribute("role", "img");
  stage.append(canvas, ...model.get("pads").map((box, number) => dragPad(model, box, number)));
  if (model.get("board").length) stage.append(clickPad(model, model.get("board")));
  stage.append(downloads(model));
  const readings = element("div", "regcore-readings");
  const message = element("div", "regcore-message");
  message.setAttribute("role", "alert");
  const note = element("div", "regcore-note");
  note.setAttribute("role", "status");
  el.append(stage, readings, message, note);

  // A frame is decoded before it replaces the last one, so there is never a blank between them.
  // An <img> would be decoded a second time when it is painted.
  let received = 0;
  let latestShown = 0;
  async function showFrame() {
    const number = ++received;
    const bitmap = await createImageBitmap(new Blob([model.get("frame")], { type: "image/jpeg" }));
    if (number < latestShown) return bitmap.close();
    if (!latestShown) Object.assign(canvas, { width: bitmap.width, height: bitmap.height });
    canvas.getContext("bitmaprenderer", { alpha: false }).transferFromImageBitmap(bitmap);
    canvas.dataset.frame = latestShown = number;
    showWords();
  }

  function showWords() {
    canvas.setAttribute("aria-label", model.get("alt"));
    message.textContent = model.get("message");
    note.textContent = model.get("note");
    readings.replaceChildren(
      ...model.get("readings").map(([name, value]) => {
        const reading = element("span", "", `${name} `);
        reading.append(element("b", "", value));
        return reading;
      }),
    );
  }

  model.on("change:frame", showFrame);
  // Words wait for the frame that came with them: painting them first would delay it.
  const showLoneWords = () => queueMicrotask(() => latestShown === received && showWords());
  // The alt text repeats the readings and the message, so it changes whenever they do.
  model.on("change:alt", showLoneWords);
  model.on("change:note", showLoneWords);
  showFrame();
  showWords();
}

export default { render };
