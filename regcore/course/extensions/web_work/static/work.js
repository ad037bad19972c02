// A JupyterLite extension. Opening a lesson stores a copy in the browser, and that copy hides every
// later edition. So this does for stored copies what lessons/folder.py does for a folder.
(() => {
  const EARLIER = "earlier-editions";
  const ZIP = `
import base64, io, pathlib, zipfile
with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
    for path in pathlib.Path("/drive").rglob("*"):
        archive.write(path, path.relative_to("/drive"))
    assert archive.namelist(), "Python cannot reach your files. Use File ▸ Download for each one."
print(base64.b64encode(content.getvalue()).decode())`;

  // As Python's json.dumps(value, sort_keys=True) writes it.
  function dumps(value) {
    if (Array.isArray(value)) return `[${value.map(dumps).join(", ")}]`;
    if (value && typeof value === "object") {
      const keys = Object.keys(value).sort();
      return `{${keys.map((key) => `${dumps(key)}: ${dumps(value[key])}`).join(", ")}}`;
    }
    const escaped = (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`;
    return JSON.stringify(value ?? null).replace(/[^ -~]/g, escaped);
  }

  // As in lessons/revisions.py.
  async function fingerprint({ cells }) {
    const parts = cells
      .filter((cell) => cell.id !== "where-work-lives")
      .map((cell) => [
        cell.cell_type,
        [cell.source].flat().join(""),
        cell.metadata.slideshow,
        cell.metadata.tags ?? [],
      ])
      .filter(([, source]) => source.trim());
    const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(dumps(parts)));
    return [...new Uint8Array(digest, 0, 8)]
      .map((byte) => byte.toString(16).padStart(2, "0"))
      .join("");
  }

  // A save that starts during another, such as an autosave, takes that one's write for a change from
  // outside, and offers to revert the latest edit. So each save waits for the one before it.
  function queueSaves(_widget, context) {
    const save = context.save.bind(context);
    let last = Promise.resolve();
    context.save = () => {
      last = last.then(save, save);
      return last;
    };
  }

  function activate(app) {
    for (const factory of ["Notebook", "Editor"])
      app.docRegistry.addWidgetExtension(factory, { createNew: queueSaves });
    const { contents, kernels, serverSettings } = app.serviceManager;
    const get = contents.get.bind(contents);
    const served = async (path) =>
      (await fetch(serverSettings.baseUrl + path, { cache: "no-cache" })).json();
    const editions = served("editions.json").catch(() => ({})); // with no network, nothing is newer
    const exists = (path) => get(path, { content: false }).then(Boolean, () => false);
    const save = (path, content) =>
      contents.save(path, { type: "notebook", format: "json", content });
    const notify = (message, options, type = "info") =>
      app.commands.execute("apputils:notify", { message, type, options });

    async function freeName(stem) {
      for (let n = 1; ; n++) {
        const name = n > 1 ? `${stem}-${n}.ipynb` : `${stem}.ipynb`;
        if (!(await exists(name))) return name;
      }
    }

    // Runs code in a kernel of its own, and passes what it printed to `use`.
    async function withPython(waiting, code, use) {
      const id = await notify(waiting, { autoClose: false }, "in-progress");
      const kernel = await kernels.startNew({ name: "python" });
      try {
        let printed = "";
        const request = kernel.requestExecute({ code });
        request.onIOPub = ({ content }) => {
          if (content.name === "stdout") printed += content.text;
        };
        const { content } = await request.done;
        if (content.status !== "ok") throw new Error(content.evalue);
        await use(printed);
      } catch (error) {
        notify(`That did not work. ${error.message}`, { autoClose: false }, "error");
      } finally {
        app.commands.execute("apputils:dismiss-notification", { id });
        kernel.shutdown();
      }
    }

    async function writeBeside({ path, stem }) {
      await app.commands.execute("docmanager:save-all");
      const notebooks = [
        (await get(path, { content: true })).content,
        await served(`files/${stem}.ipynb`),
      ];
      const [copy, present] = notebooks.map((notebook) => JSON.stringify(JSON.stringify(notebook)));
      const code = `from regcore.course.lessons.carrying import carry_json\nprint(carry_json(${copy}, ${present}))`;
      await withPython("Moving your work into the newer edition…", code, async (printed) => {
        const [content, report] = JSON.parse(printed);
        const name = await freeName(stem);
        await save(name, content);
        await app.commands.execute("docmanager:open", { path: name });
        notify(`Wrote ${name}. ${report}`, { autoClose: false }, "success");
      });
    }

    contents.get = async (path, options) => {
      const model = await get(path, options);
      const [, stem, number] = path.match(/^(.+?)(?:-(\d+))?\.ipynb$/) ?? [];
      const present = options?.content && options.type === "notebook" && (await editions)[stem];
      if (!present || model.content.metadata.regcore_edition === present.stamp) return model;
      if (!number && present.editions.includes(await fingerprint(model.content))) {
        if (!(await exists(EARLIER))) await contents.save(EARLIER, { type: "directory" });
        await save(await freeName(`${EARLIER}/${stem}`), model.content); // the window would follow a renamed file
        await save(path, await served(`files/${path}`));
        return get(path, options);
      }
      if (!(await exists(`${stem}-${Number(number ?? 1) + 1}.ipynb`))) {
        const actions = [
          {
            label: "Get it, with my work",
            commandId: "regcore:update-lesson",
            args: { path, stem },
          },
        ];
        notify("This lesson has a newer edition. Your copy stays as it is.", {
          autoClose: false,
          actions,
        });
      }
      return model;
    };

    // Otherwise a browser may clear the storage, as Safari does after seven days without a visit.
    contents.fileChanged.connect(function ask() {
      contents.fileChanged.disconnect(ask);
      navigator.storage?.persist();
    });

    // On a phone, the list of files would leave no room for the lesson.
    app.commands.commandExecuted.connect(async (_, { id, result }) => {
      if (id !== "docmanager:show-in-file-browser" || innerWidth > 700) return;
      await result;
      app.shell.collapseLeft();
    });

    app.commands.addCommand("regcore:update-lesson", { execute: writeBeside });
    app.commands.addCommand("regcore:open-page", {
      label: "Web page",
      caption: "Save, and go to this lesson's page",
      execute: async () => {
        const stem = app.shell.currentWidget.context.path.replace(/(-\d+)?\.ipynb$/, "");
        await app.commands.execute("docmanager:save-all");
        location.href = new URL(
          `../${stem in (await editions) ? stem : "index"}.html`,
          serverSettings.baseUrl,
        ).href;
      },
    });
    app.commands.addCommand("regcore:download-work", {
      label: "Download All My Work",
      execute: async () => {
        await app.commands.execute("docmanager:save-all");
        await withPython("Packing your files…", ZIP, async (printed) => {
          const zip = await (await fetch(`data:application/zip;base64,${printed.trim()}`)).blob();
          const link = { download: "regcore-work.zip", href: URL.createObjectURL(zip) };
          Object.assign(document.createElement("a"), link).click();
        });
      },
    });
  }

  const plugin = { id: "regcore-web-work:plugin", autoStart: true, activate };
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["regcore-web-work"] = {
    init: async () => {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
})();
