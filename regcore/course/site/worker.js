// Python, off the page's thread. It holds the page's figures, and answers one message at a time.
const SERVER = `
from pyodide.code import eval_code
from pyodide.ffi import to_js
from regcore.course.live.remote import Remote

figures = {}

def answer(figure, code, message, upload):
    if figure not in figures:
        made = eval_code(code)
        figures[figure] = made if hasattr(made, "answer") else Remote(made)
    return to_js(list(figures[figure].answer(message, upload.to_bytes())))

answer`;
const given = new URL(import.meta.url).searchParams;

// Pyodide reports no progress, so the bytes that it fetches are counted on their way.
function countBytes(total) {
  const plainFetch = fetch;
  let arrived = 0;
  const count = (chunk, stream) => {
    arrived += chunk.length;
    postMessage({ loaded: Math.min(0.95, (0.95 * arrived) / total) });
    stream.enqueue(chunk);
  };
  self.fetch = async (...request) => {
    const response = await plainFetch(...request);
    if (!response.ok) return response;
    const counted = response.body.pipeThrough(new TransformStream({ transform: count }));
    return new Response(counted, response);
  };
  return () => {
    self.fetch = plainFetch;
  };
}

async function start() {
  const stopCounting = countBytes(Number(given.get("bytes")));
  const indexURL = new URL(`../${given.get("python")}/`, import.meta.url).href;
  const { loadPyodide } = await import(`${indexURL}pyodide.mjs`);
  const lockFileURL = new URL("pyodide-lock.json", import.meta.url).href;
  const pyodide = await loadPyodide({
    indexURL,
    lockFileURL,
    packages: ["numpy", "contourpy", "regcore"],
  });
  stopCounting();
  const answer = pyodide.runPython(SERVER);
  postMessage({ loaded: 1 });
  return { pyodide, answer };
}

const started = start();
// When its WebAssembly cannot be fetched, Pyodide neither starts nor fails.
console.warn = (words) => {
  if (!String(words).includes("wasm instantiation failed")) return;
  postMessage({ error: words, fatal: true });
};

// Python calls this to report on long work before it answers.
Object.assign(self, { tell: (news) => postMessage({ news }) });

self.onmessage = async ({ data }) => {
  const { figure, code, message, upload = new Uint8Array(), packages = [] } = data;
  try {
    const { pyodide, answer } = await started;
    const lacking = () => packages.filter((name) => !(name in pyodide.loadedPackages));
    if (lacking().length) await pyodide.loadPackage(lacking());
    if (lacking().length) throw new Error(`could not load ${lacking()}`);
    const [description, frame, content] = answer(figure, code, JSON.stringify(message), upload);
    postMessage({ ...JSON.parse(description), frame, content });
  } catch (error) {
    postMessage({ error: String(error) });
  }
};
