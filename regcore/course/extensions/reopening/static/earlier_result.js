// A new kernel knows nothing of the file that a reader analyzed in lesson 16's workbench, and shows
// the sample. The reader's result then stays below it, until they have a newer one of their own.
const EARLIER = "regcore_earlier_result";
const SCENE = "application/vnd.regcore.scene";
// Every saved result has the call that read its table. own_data/session.py writes it.
const CALL = "table = read_table(";
const SAMPLE = "diabetes.csv&#x27;, target=&#x27;progression&#x27;)";
const HEADING =
  "<hr><p><b>Your earlier result.</b> The kernel has been restarted since. To change this result, " +
  "open your file again in the workbench above.</p>";

const htmlOf = (output) => [output.data["text/html"] ?? ""].flat().join("");

function kindOf(output) {
  if (output.metadata[EARLIER]) return "earlier";
  if (!output.metadata.regcore || !htmlOf(output).includes(CALL)) return "other";
  return htmlOf(output).includes(SAMPLE) ? "sample" : "own";
}

function asEarlier(output, sanitizer) {
  const heading = kindOf(output) === "own" ? HEADING : "";
  // Running a cell makes it trusted, which must not extend to HTML that came with the file.
  const data = { "text/html": sanitizer.sanitize(heading + htmlOf(output)) };
  if (output.data[SCENE]) data[SCENE] = output.data[SCENE];
  const metadata = { [EARLIER]: true, "image/png": { alt: "The figure of the earlier result" } };
  return { output_type: "display_data", data, metadata };
}

function watch(outputs, sanitizer) {
  let kept = null;
  function review() {
    const shown = Array.from({ length: outputs.length }, (_, number) => outputs.get(number));
    const kinds = shown.map(kindOf);
    const own = kinds.indexOf("own");
    const earlier = kinds.indexOf("earlier");
    if (own >= 0) {
      kept = asEarlier(shown[own], sanitizer);
      if (earlier >= 0) outputs.remove(earlier);
    } else if (earlier >= 0) {
      kept = asEarlier(shown[earlier], sanitizer);
    } else if (kept && kinds.includes("sample")) {
      outputs.add(kept);
    }
  }
  // JupyterLab must first finish the change that it reports.
  outputs.changed.connect(() => queueMicrotask(review));
  review();
}

export function keepEarlierResults(panel) {
  const { cells } = panel.context.model;
  const watched = new WeakSet();
  function watchNewCells() {
    for (const { outputs } of cells) {
      if (!outputs || watched.has(outputs)) continue;
      watched.add(outputs);
      watch(outputs, panel.content.rendermime.sanitizer);
    }
  }
  cells.changed.connect(watchNewCells);
  watchNewCells();
}
