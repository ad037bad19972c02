// Work in the background, and telling the reader about it.

// Runs code in a kernel of its own, and returns what it printed.
export async function runPython(app, code) {
  const kernel = await app.serviceManager.kernels.startNew({ name: "python" });
  try {
    let printed = "";
    const request = kernel.requestExecute({ code });
    request.onIOPub = ({ content }) => {
      if (content.name === "stdout") printed += content.text;
    };
    const { content } = await request.done;
    if (content.status !== "ok") throw new Error(content.evalue);
    return printed;
  } finally {
    kernel.shutdown();
  }
}

export function notify(app, message, type, actions = []) {
  const options = { autoClose: false, actions };
  return app.commands.execute("apputils:notify", { message, type, options });
}
