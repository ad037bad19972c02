// The queue of messages to the worker. While Python is busy, a drag keeps only its latest position.
const DRAGS = ["move", "slide", "lift"];
const queue = [];
let worker, broken;

function start() {
  const python = new URL(document.querySelector("[data-python]").dataset.python, location.href);
  worker = new Worker(new URL(`worker.js?python=${encodeURIComponent(python)}`, import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => {
    if (data.news) return queue[0].receive(data);
    broken ||= data.fatal && data;
    settle(data);
  };
  worker.onerror = () => settle((broken = { error: "The worker could not start." }));
}

function settle(answer) {
  const done = queue.shift();
  if (queue.length) post();
  done?.receive(answer);
}

function post() {
  if (broken) queueMicrotask(() => settle(broken));
  else worker.postMessage(queue[0].request);
}

export function ask(request, receive) {
  if (!worker) start();
  const drag = ({ figure, message: { kind, name, point } }) => DRAGS.includes(kind) && `${figure} ${kind} ${name} ${point}`;
  if (queue.length > 1 && drag(request) && drag(request) === drag(queue.at(-1).request)) queue.pop();
  if (queue.push({ request, receive }) === 1) post();
}

// Whether answers for this figure are still to come.
export const waiting = (figure) => queue.some(({ request }) => request.figure === figure);
