// The workbench's controls, and the table as it was read. overview.py describes both.
// Whatever comes from the user's file is only ever set as text.

// On a closed menu each key chooses another option, so we wait until the keys rest.
const KEYS_REST_MS = 700;

function make(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function scroller(name, label, content) {
  const node = make(
    "div",
    { className: `regcore-scroller regcore-${name}`, tabIndex: 0, ariaLabel: label },
    content,
  );
  node.setAttribute("role", "group");
  node.dataset.key = label;
  return node;
}

export class Panel {
  // `send` takes a message for session.py, and with it perhaps a piece of a file.
  constructor(root, { send, paths }) {
    this.root = root;
    this.send = send;
    this.change = (changes) => send({ kind: "change", changes });
    const file = make("input", { type: "file", hidden: true });
    file.onchange = () => {
      if (file.files.length) this.offer(file.files[0]);
      file.value = ""; // so that the same file can be chosen again once it is corrected
    };
    const row = make(
      "div",
      { className: "regcore-line" },
      file,
      make("button", { onclick: () => file.click() }, "Choose a file"),
    );
    if (paths) {
      const path = make("input", {
        type: "text",
        placeholder: "or type a path",
        ariaLabel: "path",
      });
      const open = () => send({ kind: "path", path: path.value });
      path.addEventListener("keydown", ({ key }) => key === "Enter" && open());
      row.append(path, make("button", { onclick: open }, "Open"));
    }
    this.menus = make("div", { className: "regcore-line" });
    this.bar = make("progress", { ariaLabel: "Working" });
    this.words = make("span", {});
    this.status = make(
      "div",
      { className: "regcore-progress", tabIndex: -1 },
      this.bar,
      this.words,
    );
    this.status.setAttribute("role", "status");
    this.questions = make("div", {});
    this.title = make("summary", {});
    this.reading = make("div", {});
    const details = make("details", { open: true }, this.title, this.reading);
    root.classList.add("regcore-picker", "tex2jax_ignore", "mathjax_ignore");
    root.append(row, this.menus, this.status, this.questions, details);

    // JupyterLab would take plain keys for its own shortcuts. It keeps Shift+Enter, Ctrl+S and Escape.
    root.addEventListener("keydown", (event) => {
      const { key, shiftKey, ctrlKey, metaKey } = event;
      if (!(ctrlKey || metaKey || key === "Escape" || (shiftKey && key === "Enter")))
        event.stopPropagation();
    });

    root.ondragover = root.ondrop = (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      root.classList.toggle("regcore-dropping", event.type === "dragover");
      if (event.type === "drop" && event.dataTransfer.files.length)
        this.offer(event.dataTransfer.files[0]);
    };
    root.ondragleave = () => root.classList.remove("regcore-dropping");
  }

  receive({ overview = null, status = null, wanted = null }) {
    if (overview) this.showOverview(overview);
    if (status) this.showStatus(status);
    if (wanted) this.sendPiece(wanted);
  }

  // Python refuses a file that is too large before any of it is read, or else asks for one piece
  // at a time. The ticket tells this view's file from another's.
  offer(file) {
    this.file = file;
    this.ticket = Math.random();
    this.send({ kind: "offer", ticket: this.ticket, name: file.name, size: file.size });
  }

  async sendPiece({ ticket, start, end }) {
    if (ticket !== this.ticket) return;
    const { file } = this;
    try {
      const piece = await file.slice(start, end).arrayBuffer();
      this.send({ kind: "piece", ticket }, new Uint8Array(piece));
    } catch (error) {
      this.send({ kind: "unreadable", name: file.name, reason: error.message });
    }
  }

  showStatus({ words, state }) {
    this.words.textContent = words;
    this.status.dataset.state = state;
    this.bar.hidden = state !== "busy";
    // A change that was refused must not stay on show.
    if (state === "failed" && this.overview) this.showOverview(this.overview);
  }

  // All is built again, so the focus and the scroll positions are carried over.
  showOverview(overview) {
    this.overview = overview;
    const keyed = () =>
      new Map(
        [...this.root.querySelectorAll("[data-key]")].map((node) => [node.dataset.key, node]),
      );
    const before = [...keyed()].map(([key, node]) => [
      key,
      node.scrollLeft,
      node.scrollTop,
      node === document.activeElement,
    ]);

    this.title.textContent = overview.title;
    this.menus.replaceChildren(
      ...overview.menus.map((menu) => make("label", {}, menu.name, this.menu(menu, "choose…"))),
    );
    this.questions.replaceChildren(
      ...overview.questions.map((question) => this.question(question)),
    );
    const notes = make("ul", {}, ...overview.notes.map((note) => make("li", {}, note)));
    this.reading.replaceChildren(
      scroller("rows", "The first and last rows", this.rows(overview)),
      scroller(
        "columns",
        "The columns and their roles",
        make("div", {}, ...overview.columns.map((column) => this.column(column))),
      ),
      ...overview.checks.map((check) => this.check(check)),
      ...(overview.notes.length ? [scroller("notes", "Notes on the reading", notes)] : []),
    );

    const now = keyed();
    for (const [key, left, top, focused] of before) {
      now.get(key)?.scrollTo(left, top);
      if (focused)
        (now.get(key) ?? this.questions.querySelector("button") ?? this.status).focus({
          preventScroll: true,
        });
    }
  }

  menu({ name, options, chosen }, prompt) {
    const menu = make(
      "select",
      { ariaLabel: name },
      make("option", { disabled: true, hidden: true }, prompt),
    );
    menu.append(...options.map(({ label }) => make("option", {}, label)));
    menu.selectedIndex = 1 + options.findIndex(({ label }) => label === chosen);
    menu.dataset.key = name;
    let sent = menu.selectedIndex;
    let lastKey = -Infinity;
    let timer = 0;
    const settle = () => {
      clearTimeout(timer);
      if (menu.selectedIndex !== sent) this.change(options[menu.selectedIndex - 1].changes);
      sent = menu.selectedIndex;
    };
    const wait = () => {
      clearTimeout(timer);
      timer = setTimeout(settle, lastKey + KEYS_REST_MS - performance.now());
    };
    menu.addEventListener("keydown", () => {
      lastKey = performance.now();
      wait();
    });
    menu.onchange = wait;
    menu.onblur = settle;
    return menu;
  }

  check({ label, on, keys, fixed = false }, name = label) {
    const box = make("input", { type: "checkbox", checked: on, disabled: fixed, ariaLabel: name });
    box.onchange = () => this.change([[...keys, box.checked]]);
    box.dataset.key = JSON.stringify(keys);
    return make("label", { className: "regcore-check" }, box, label);
  }

  question({ words, options }) {
    const buttons = options.map(({ label, changes }) => {
      const button = make("button", { onclick: () => this.change(changes) }, label);
      button.dataset.key = words + label;
      return button;
    });
    return make(
      "fieldset",
      {},
      make("legend", {}, words),
      make("div", { className: "regcore-line" }, ...buttons),
    );
  }

  rows({ rows, columns }) {
    const cell = (tag, text, n) =>
      make(tag, { className: `regcore-role-${columns[n].role.chosen}` }, text);
    const head = make(
      "tr",
      {},
      make("th", {}, "use row"),
      ...columns.map(({ name }, n) => cell("th", name, n)),
    );
    const lines = rows.map(({ use, why, after_gap, cells }) => {
      const first = make(
        "th",
        { scope: "row" },
        this.check(use, `use row ${use.label}`),
        make("small", {}, why),
      );
      const line = make("tr", {}, first, ...cells.map((text, n) => cell("td", text, n)));
      line.classList.toggle("regcore-left-out", !use.on);
      line.classList.toggle("regcore-after-gap", after_gap);
      return line;
    });
    return make("table", {}, make("thead", {}, head), make("tbody", {}, ...lines));
  }

  column({ name, role, about, checks, others }) {
    const boxes = checks.map((check) => this.check(check, `${name}: ${check.label}`));
    const more = this.menu(others, "mark as missing…");
    more.disabled = !others.options.length;
    const details = make("span", { className: "regcore-line" }, make("small", {}, about), ...boxes);
    return make(
      "div",
      { className: "regcore-column" },
      make("b", {}, name),
      this.menu(role, "choose…"),
      details,
      more,
    );
  }
}
