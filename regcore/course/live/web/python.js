// The queue of messages to the worker. While Python is busy, a drag keeps only its latest position.
const DRAGS = ["move", "slide", "lift"];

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
    const drag = ({ figure, message: { kind, name, point } }) =>
      DRAGS.includes(kind) && `${figure} ${kind} ${name} ${point}`;
    if (queue.length > 1 && drag(request) && drag(request) === drag(queue.at(-1).request))
      queue.pop();
    if (queue.push({ request, receive }) === 1) this.#post();
  }

  // Whether answers for this node are still to come.
  waiting(node) {
    return this.#queue.some(({ request }) => request.figure === node.id);
  }

  // Ends even an endless loop. The next message starts Python afresh.
  stop() {
    this.#worker?.terminate();
    [this.#worker, this.#broken, this.loaded] = [null, null, 0];
    for (const { receive } of this.#queue.splice(0)) receive({ stopped: true });
  }

  #start(address) {
    this.#worker = new Worker(address, { type: "module" });
    this.#worker.onmessage = ({ data }) => {
      if (data.loaded) {
        this.loaded = data.loaded;
        this.dispatchEvent(new Event("progress"));
      } else if (data.news) this.#queue[0].receive(data);
      else {
        this.#broken ||= data.fatal && data;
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
