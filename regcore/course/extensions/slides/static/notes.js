// The speaker's notes, in a window of their own that can stay off the projector.
const PAGE = `<!doctype html><title>Speaker notes</title>
  <style>
    :root { color-scheme: light dark; }
    body { margin: 16px 24px; font: 20px/1.4 system-ui, sans-serif; }
    h1 { margin: 0; font-size: 1em; }
    section + section { margin-top: 1em; padding-top: 1em; border-top: 1px solid gray; font-size: 0.85em; }
    .start { margin: 0; overflow: hidden; color: gray; white-space: nowrap; text-overflow: ellipsis; }
    dl { display: grid; grid-template-columns: auto 1fr; gap: 0.4em 1em; }
    dt { font-style: italic; }
    dd { margin: 0; }
    img { max-width: 100%; }
    mjx-math, .jp-InternalAnchorLink, .jp-OutputPrompt { display: none; } /* the MathML beside it shows */
  </style>
  <body>`;

let speaker = null;
let asked = null; // the last show that asked its kernel for the figures' notes, and the answer
addEventListener("pagehide", () => speaker?.close());

const source = (cell) => cell.model.sharedModel.getSource();

function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

// The course's figures have notes in the Python package, so students' notebooks hold none.
async function notesOnFigures({ panel, notebook }) {
  await panel.sessionContext.ready;
  const cells = notebook.widgets.filter((cell) => cell.model.type === "code");
  const module = "__import__('importlib').import_module('regcore.course.lectures.speaker_notes')";
  const user_expressions = { notes: `${module}.for_the_show(${JSON.stringify(cells.map(source))})` };
  const request = panel.sessionContext.session?.kernel?.requestExecute({ code: "", silent: true, user_expressions });
  const notes = (await request?.done)?.content.user_expressions?.notes.data?.["application/json"] ?? [];
  return new Map(notes.map((html, n) => [cells[n], html]));
}

function section(label, { cells, notes }, onFigures) {
  const start = cells[0]?.node.querySelector(".jp-RenderedMarkdown > *")?.cloneNode(true);
  const made = element("section");
  made.append(element("h1", { textContent: label }), element("p", { className: "start" }));
  made.lastChild.append(...(start?.childNodes ?? []));
  for (const cell of notes) {
    const rendered = cell.node.querySelector(".jp-RenderedMarkdown, .jp-OutputArea");
    made.append(rendered?.cloneNode(true) ?? element("p", { textContent: source(cell) }));
  }
  for (const cell of cells) made.insertAdjacentHTML("beforeend", onFigures.get(cell) ?? "");
  return made;
}

export async function updateNotes(show) {
  if (!speaker || speaker.closed) return;
  if (asked?.show !== show) asked = { show, answer: notesOnFigures(show).catch(() => new Map()) };
  const onFigures = await asked.answer;
  const [now, next] = show.nowAndNext;
  const sections = [section(`Slide ${now.number}`, now, onFigures)];
  if (next) sections.push(section("Next", next, onFigures));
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
