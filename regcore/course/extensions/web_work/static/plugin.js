// Looks after a student's work in JupyterLite, where it lives in the browser's storage.
import { savePictures } from "./pictures.js";
import { notify, runPython } from "./python.js";
import { followOtherTabs } from "./tabs.js";
import { Updates } from "./updates.js";

const ZIP = `
import base64, io, pathlib, zipfile
content = io.BytesIO()
with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
    for path in pathlib.Path("/drive").rglob("*"):
        archive.write(path, path.relative_to("/drive"))
    assert archive.namelist(), "Python cannot reach your files. Use File ▸ Download for each one."
print(base64.b64encode(content.getvalue()).decode())`;
const PHONE_WIDTH = 700;

// Says what is going on until `job` has ended, and why if it fails.
async function announced(app, message, job) {
  const id = await notify(app, message, "in-progress");
  try {
    await job();
  } catch (error) {
    notify(app, `That did not work. ${error.message}`, "error");
  } finally {
    app.commands.execute("apputils:dismiss-notification", { id });
  }
}

async function downloadWork(app) {
  await app.commands.execute("docmanager:save-all");
  const printed = await runPython(app, ZIP);
  const zip = await fetch(`data:application/zip;base64,${printed.trim()}`);
  const link = document.createElement("a");
  link.download = "regcore-work.zip";
  link.href = URL.createObjectURL(await zip.blob());
  link.click();
}

async function openPage(app, updates) {
  const lesson = await updates.lessonOf(app.shell.currentWidget.context.path);
  await app.commands.execute("docmanager:save-all");
  const { baseUrl } = app.serviceManager.serverSettings;
  location.href = new URL(`../${lesson?.stem ?? "index"}.html`, baseUrl).href;
}

function activate(app) {
  const { commands, docRegistry } = app;
  const { contents } = app.serviceManager;
  const updates = new Updates(app);
  savePictures(contents);

  const seen = new WeakSet(); // one document can have several views
  function createNew(_widget, context) {
    if (seen.has(context)) return;
    seen.add(context);
    followOtherTabs(context, contents);
    updates.check(context);
  }
  for (const factory of ["Notebook", "Editor"]) {
    docRegistry.addWidgetExtension(factory, { createNew });
  }

  // Otherwise a browser may clear the storage, as Safari does after seven days without a visit.
  contents.fileChanged.connect(function ask() {
    contents.fileChanged.disconnect(ask);
    navigator.storage?.persist();
  });

  // On a phone, the list of files would leave no room for the lesson.
  commands.commandExecuted.connect(async (_, { id, result }) => {
    if (id !== "docmanager:show-in-file-browser" || innerWidth > PHONE_WIDTH) return;
    await result;
    app.shell.collapseLeft();
  });

  commands.addCommand("regcore:update-lesson", {
    execute: ({ path }) =>
      announced(app, "Moving your work into the newer revision…", () => updates.writeBeside(path)),
  });
  commands.addCommand("regcore:open-page", {
    label: "Web page",
    caption: "Save, and go to this lesson's page",
    execute: () => openPage(app, updates),
  });
  commands.addCommand("regcore:download-work", {
    label: "Download All My Work",
    execute: () => announced(app, "Packing your files…", () => downloadWork(app)),
  });
}

export const plugin = { id: "regcore-web-work:plugin", autoStart: true, activate };
