// The queue of messages to the worker. While Python is busy, a drag keeps only its latest position.
const DRAGS = ["move", "slide", "lift"];
const queue = [];
let worker, broken;

// `loaded` is the share of Python that has arrived, and "progress" says that it has grown.
export const python = Object.assign(new EventTarget(), { loaded: 0 });

function start(address) {
  worker = new Worker(address, { type: "module" });
  worker.onmessage = ({ data }) => {
    if (data.loaded) {
      python.loaded = data.loaded;
      python.dispatchEvent(new Event("progress"));
    } else if (data.news) queue[0].receive(data);
    else {
      broken ||= data.fatal && data;
      settle(data);
    }
  };
  worker.onerror = () => {
    broken = { error: "The worker could not start." };
    settle(broken);
  };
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

// `node` is a figure or the workbench, which says where the worker is and what code it must run.
export function ask(node, more, receive) {
  if (!worker) start(node.dataset.worker);
  const request = { figure: node.id, code: node.dataset.code, ...more };
  const drag = ({ figure, message: { kind, name, point } }) => DRAGS.includes(kind) && `${figure} ${kind} ${name} ${point}`;
  if (queue.length > 1 && drag(request) && drag(request) === drag(queue.at(-1).request)) queue.pop();
  if (queue.push({ request, receive }) === 1) post();
}

// Whether answers for this figure are still to come.
export const waiting = (node) => queue.some(({ request }) => request.figure === node.id);
