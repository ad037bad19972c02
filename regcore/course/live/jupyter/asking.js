// A question as a Jupyter widget. The kernel keeps the choice, so that a reload does not lose it.
import { Question } from "../browser/question.js";

function render({ model, el }) {
  const question = new Question(el, model.get("about"), (chosen) => {
    model.set("chosen", chosen);
    model.save_changes();
    model.send({ answered: chosen !== null });
    const figure = el.closest(".jp-OutputArea")?.querySelector(".regcore-explorer");
    if (chosen !== null && figure && !el.closest(".regcore-show")) question.showWith(figure);
  });
  question.show(model.get("chosen"));
  model.on("change:chosen", () => question.show(model.get("chosen")));
  // To JupyterLab, Enter means "edit the cell", and a letter is a command.
  el.addEventListener("keydown", (event) => {
    const plain = !(event.ctrlKey || event.metaKey || event.altKey || event.shiftKey);
    if (plain && (event.key === "Enter" || event.key.length === 1)) event.stopPropagation();
  });
}

export default { render };
