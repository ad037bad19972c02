// The speaker's notes, in a window of their own that can stay off the projector.
const PAGE = `<!doctype html><title>Speaker notes</title>
  <style>
    :root { color-scheme: light dark; }
    body { margin: 16px 24px; font: 20px/1.4 system-ui, sans-serif; }
    h1 { margin: 0; font-size: 1em; }
    section + section { margin-top: 1em; padding-top: 1em; border-top: 1px solid gray; font-size: 0.85em; }
    .start { margin: 0; overflow: hidden; color: gray; white-space: nowrap; text-overflow: ellipsis; }
    dl { display: grid; grid-template-columns: auto 1fr; gap: 0.4em 1em; }
    dd { margin: 0; }
    img { max-width: 100%; }
    mjx-math, .jp-InternalAnchorLink, .jp-OutputPrompt { display: none; } /* the MathML beside it shows */
  </style>
  <body>`;

let speaker = null;
addEventListener("pagehide", () => speaker?.close());

const source = (cell) => cell.model.sharedModel.getSource();

function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

// Python has escaped these texts.
function notesOn(question) {
  const { text, choices, answer } = JSON.parse(question.dataset.about);
  const rows = Object.entries(choices).map(
    ([letter, [choice, reason]]) =>
      `<dt>${letter === answer ? "✓" : "✗"} ${letter}</dt><dd><b>${choice}.</b> ${reason}</dd>`,
  );
  return `<p>${text}</p><dl>${rows.join("")}</dl>`;
}

function section(label, { cells, notes }) {
  const start = cells[0]?.node.querySelector(".jp-RenderedMarkdown > *")?.cloneNode(true);
  const made = element("section");
  made.append(element("h1", { textContent: label }), element("p", { className: "start" }));
  made.lastChild.append(...(start?.childNodes ?? []));
  for (const cell of notes) {
    const rendered = cell.node.querySelector(".jp-RenderedMarkdown, .jp-OutputArea");
    made.append(rendered?.cloneNode(true) ?? element("p", { textContent: source(cell) }));
  }
  for (const cell of cells) {
    for (const question of cell.node.querySelectorAll(".regcore-question[data-about]")) {
      made.insertAdjacentHTML("beforeend", notesOn(question));
    }
  }
  return made;
}

export function updateNotes(show) {
  if (!speaker || speaker.closed) return;
  const [now, next] = show.nowAndNext;
  const sections = [section(`Slide ${now.number}`, now)];
  if (next) sections.push(section("Next", next));
  speaker.document.body.replaceChildren(...sections);
}

// A clicker's keys go to whichever window has the focus, so this one passes them on.
export function openNotes(show) {
  if (speaker && !speaker.closed) return speaker.focus();
  speaker = window.open("", "_blank", "popup,width=720,height=560");
  if (!speaker) return;
  speaker.document.write(PAGE);
  speaker.document.close();
  speaker.addEventListener("keydown", (event) => {
    if (event.key === "Escape") return speaker.close();
    const passedOn = new KeyboardEvent("keydown", event);
    document.querySelector(".regcore-show-bar")?.dispatchEvent(passedOn);
    if (passedOn.defaultPrevented) event.preventDefault();
  });
  updateNotes(show);
}
