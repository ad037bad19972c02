// The queue of messages to the worker. While Python is busy, a drag keeps only its latest position.
const DRAGS = ["move", "slide", "lift"];

function sameDrag(first, second) {
  const target = ({ figure, message }) =>
    [figure, message.kind, message.name, message.point].join();
  return DRAGS.includes(first.message.kind) && target(first) === target(second);
}

export class Python extends EventTarget {
  loaded = 0; // the share of Python that has arrived; the event "progress" says that it has grown
  #queue = [];
  #worker;
  #broken;

  // `node` is a figure, an exercise or the workbench. It says where the worker is and what it must run.
  ask(node, more, receive) {
    const queue = this.#queue;
    if (!this.#worker) this.#start(node.dataset.worker);
    const request = { figure: node.id, code: node.dataset.code, ...more };
    // The first in the queue has already been sent.
    if (queue.length > 1 && sameDrag(request, queue.at(-1).request)) queue.pop();
    queue.push({ request, receive });
    if (queue.length === 1) this.#post();
  }

  // Whether answers for this node are still to come.
  waiting(node) {
    return this.#queue.some(({ request }) => request.figure === node.id);
  }

  // Ends even an endless loop. Each waiting node hears whether Python had `begun` on its message.
  // The next message starts Python afresh.
  stop() {
    const running = this.loaded === 1 ? this.#queue[0] : null;
    this.#worker?.terminate();
    this.#worker = null;
    this.#broken = null;
    this.loaded = 0;
    for (const entry of this.#queue.splice(0)) {
      entry.receive({ stopped: true, begun: entry === running });
    }
  }

  #start(address) {
    this.#worker = new Worker(address, { type: "module" });
    this.#worker.onmessage = ({ data }) => {
      if (data.loaded) {
        this.loaded = data.loaded;
        this.dispatchEvent(new Event("progress"));
      } else if (data.news) {
        this.#queue[0].receive(data);
      } else {
        if (data.fatal) this.#broken = data;
        this.#settle(data);
      }
    };
    this.#worker.onerror = () => {
      this.#broken = { error: "The worker could not start." };
      this.#settle(this.#broken);
    };
  }

  #settle(answer) {
    const done = this.#queue.shift();
    if (this.#queue.length) this.#post();
    done?.receive(answer);
  }

  #post() {
    if (this.#broken) queueMicrotask(() => this.#settle(this.#broken));
    else this.#worker.postMessage(this.#queue[0].request);
  }
}

// The one that the figures of a page share.
export const python = new Python();
