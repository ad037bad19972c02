export const slideType = (cell) => cell.model.getMetadata("slideshow")?.slide_type;

// A plan's deck starts each code cell with a line that says whose variables it has.
export const namesItsLesson = (cell) => cell.model.sharedModel.getSource().startsWith("%%lesson ");

function headingsIn(cell) {
  if (cell.model.type !== "markdown") return [];
  const withoutCode = cell.model.sharedModel.getSource().replace(/^```.*?^```/gms, "");
  return [...withoutCode.matchAll(/^#+ (.+)/gm)];
}

// The heading that a step stands under, or nothing if it starts with one of its own.
export function headingAbove(steps, number) {
  const [first] = steps[number].cells;
  if (!first || headingsIn(first)[0]?.index === 0) return "";
  const earlier = steps.slice(0, number).flatMap(({ cells }) => cells.flatMap(headingsIn));
  return earlier.at(-1)?.[1].replace(/[`*$]/g, "") ?? "";
}

// What each turn of the page shows: the slide's number, its cells, and the Notes cells that follow
// them. A fragment adds to its slide.
export function stepsOf(cells) {
  const steps = [];
  const firstNotes = [];
  for (const cell of cells) {
    const type = slideType(cell);
    const last = steps.at(-1);
    if (type === "notes") (last?.notes ?? firstNotes).push(cell);
    if (type === "skip" || type === "notes") continue;
    if (!last || type === "slide" || type === "subslide") {
      steps.push({ number: (last?.number ?? 0) + 1, cells: [cell], notes: last ? [] : firstNotes });
    } else if (type === "fragment") {
      steps.push({ number: last.number, cells: [...last.cells, cell], notes: [...last.notes] });
    } else last.cells.push(cell);
  }
  return steps.length ? steps : [{ number: 1, cells: [], notes: firstNotes }];
}
