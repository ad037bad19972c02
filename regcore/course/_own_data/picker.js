function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// The kernel asks for one piece at a time. The ticket tells this view's file from another's.
function uploader(model) {
  const input = element("input", { type: "file", hidden: true });
  let file, ticket;
  input.onchange = () => {
    if (!input.files.length) return;
    [file, ticket] = [input.files[0], Math.random()];
    input.value = ""; // so that the same file can be sent again once it is mended
    model.send({ kind: "offer", ticket, name: file.name, size: file.size });
  };
  model.on("msg:custom", async (wanted) => {
    if (wanted.ticket !== ticket) return;
    try {
      const piece = await file.slice(wanted.start, wanted.end).arrayBuffer();
      model.send({ kind: "piece", ticket: wanted.ticket }, undefined, [piece]);
    } catch (error) {
      model.send({ kind: "unreadable", name: file.name, reason: error.message });
    }
  });
  return input;
}

function render({ model, el }) {
  const className = "jupyter-button";
  const file = uploader(model);
  const upload = element("button", { className, onclick: () => file.click() }, "Upload a file");
  const path = element("input", { type: "text", placeholder: "or type a path", ariaLabel: "path" });
  const sendPath = () => model.send({ kind: "path", path: path.value });
  path.onkeydown = (event) => event.key === "Enter" && sendPath();
  const open = element("button", { className, onclick: sendPath }, "Open");
  const target = element("select", { ariaLabel: "target" });
  target.onchange = () => model.send({ kind: "target", column: Number(target.value) });
  const row = element("fieldset", {}, file, upload, path, open, element("label", {}, "target", target));
  const [bar, words] = [element("progress", {}), element("span", {})];
  const status = element("div", { className: "regcore-status", role: "status" }, bar, words);
  el.classList.add("regcore-picker");
  el.append(row, status);

  function showColumns() {
    const prompt = element("option", { value: -1, disabled: true }, "choose…");
    const options = model.get("columns").map((name, value) => element("option", { value }, name));
    target.replaceChildren(prompt, ...options);
    target.value = model.get("target");
  }

  function showStatus() {
    words.textContent = model.get("status");
    status.dataset.state = model.get("state");
    row.disabled = model.get("state") === "busy";
    bar.hidden = !row.disabled;
    if (!row.disabled) target.value = model.get("target"); // a refused choice springs back
  }

  for (const name of ["columns", "target"]) model.on(`change:${name}`, showColumns);
  for (const name of ["status", "state"]) model.on(`change:${name}`, showStatus);
  showColumns();
  showStatus();
}

export default { render };
