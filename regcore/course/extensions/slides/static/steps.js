export const slideType = (cell) => cell.model.getMetadata("slideshow")?.slide_type;

// A plan's deck starts each code cell with a line that says whose variables it has.
export const namesItsLesson = (cell) => cell.model.sharedModel.getSource().startsWith("%%lesson ");

// What each turn of the page shows: the slide's number, its cells, and the Notes cells that follow
// them. A fragment adds to its slide.
export function stepsOf(cells) {
  const [steps, firstNotes] = [[], []];
  for (const cell of cells) {
    const [type, last] = [slideType(cell), steps.at(-1)];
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
