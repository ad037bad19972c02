// Saving a lesson stores a copy in the browser, and that copy hides every later revision. So this
// does for stored copies what lessons/folder.py does for a folder.
import { notify, runPython } from "./python.js";
import { workIn } from "./tabs.js";

const EARLIER = "earlier-editions";
const STAMP = "regcore_edition";

function numbered(stem, number) {
  return number > 1 ? `${stem}-${number}.ipynb` : `${stem}.ipynb`;
}

export class Updates {
  constructor(app) {
    this.app = app;
    this.contents = app.serviceManager.contents;
    this.stamps = this.#served("revisions.json").catch(() => ({})); // offline, nothing is newer
  }

  // The lesson that a file is a copy of, or null.
  async lessonOf(path) {
    const [, stem, number = "1"] = path.match(/^(.+?)(?:-(\d+))?\.ipynb$/) ?? [];
    const stamps = await this.stamps;
    if (!Object.hasOwn(stamps, stem)) return null;
    return { stem, number: Number(number), stamp: stamps[stem] };
  }

  // Renews a copy that was not edited, and offers to update any other.
  async check(context) {
    await context.ready;
    const { model, path } = context;
    const lesson = await this.lessonOf(path);
    if (!lesson?.stamp || !model.cells || model.getMetadata(STAMP) === lesson.stamp) return;
    if (await this.#exists(numbered(lesson.stem, lesson.number + 1))) return;

    const copy = model.toJSON();
    const work = workIn(model);
    const { notebook, edited } = await this.#carry(copy, lesson);
    if (context.isDisposed || model.getMetadata(STAMP) === lesson.stamp) return;
    // The reader may have begun to work while Python started.
    if (edited || workIn(model) !== work) {
      this.#offer(path);
      return;
    }
    await context.save();
    if (workIn(model) !== work) {
      this.#offer(path);
      return;
    }
    await this.#renew(context, lesson, notebook);
  }

  async writeBeside(path) {
    await this.app.commands.execute("docmanager:save-all");
    const lesson = await this.lessonOf(path);
    const copy = await this.contents.get(path, { content: true });
    const { notebook, report } = await this.#carry(copy.content, lesson);
    const name = await this.#freeName(lesson.stem);
    await this.#save(name, notebook);
    await this.app.commands.execute("docmanager:open", { path: name });
    notify(this.app, `Wrote ${name}. ${report}`, "success");
  }

  #offer(path) {
    const action = {
      label: "Get it, with my work",
      commandId: "regcore:update-lesson",
      args: { path },
    };
    notify(this.app, "This lesson has a newer revision. Your copy stays as it is.", "info", [
      action,
    ]);
  }

  async #renew(context, lesson, notebook) {
    if (!(await this.#exists(EARLIER))) await this.contents.save(EARLIER, { type: "directory" });
    const name = await this.#freeName(`${EARLIER}/${lesson.stem}`);
    await this.#save(name, context.model.toJSON()); // the window would follow a renamed file
    await this.#save(context.path, notebook);
    await context.revert();
    notify(this.app, `This lesson is now at its newest revision. Your copy is ${name}.`, "success");
  }

  async #carry(copy, lesson) {
    const present = await this.#served(`files/${lesson.stem}.ipynb`);
    const notebooks = JSON.stringify([copy, present]);
    const code = [
      "from regcore.course.lessons.carrying import carry_json",
      `print(carry_json(${JSON.stringify(notebooks)}))`,
    ];
    return JSON.parse(await runPython(this.app, code.join("\n")));
  }

  async #served(path) {
    const { baseUrl } = this.app.serviceManager.serverSettings;
    const response = await fetch(baseUrl + path, { cache: "no-cache" });
    return response.json();
  }

  #exists(path) {
    return this.contents.get(path, { content: false }).then(Boolean, () => false);
  }

  #save(path, content) {
    return this.contents.save(path, { type: "notebook", format: "json", content });
  }

  async #freeName(stem) {
    let number = 1;
    while (await this.#exists(numbered(stem, number))) number++;
    return numbered(stem, number);
  }
}
