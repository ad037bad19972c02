"""What a student does, for tests: edit the handout, and run its cells in a real kernel."""

import contextlib
import copy

from jupyter_client.manager import start_new_kernel
from nbformat.v4 import output_from_msg

from tests.course.homework.instructor import cell


class Desk:
    def __init__(self, client):
        self.client = client

    def run(self, *cells):
        for each in cells:
            if each.cell_type == "code":
                each.outputs = self.execute(each.source)

    def execute(self, source):
        messages = []
        self.client.execute_interactive(
            source, output_hook=messages.append, stop_on_error=False, timeout=120
        )
        shown = ("stream", "display_data", "execute_result", "error")
        return [output_from_msg(message) for message in messages if message["msg_type"] in shown]

    def run_all(self, notebook):
        self.execute("%reset -f")
        self.run(*notebook.cells)
        return notebook


@contextlib.contextmanager
def open_desk():
    manager, client = start_new_kernel()
    try:
        yield Desk(client)
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def filled(blank, answers, student=None):
    notebook = copy.deepcopy(blank)
    for name, text in answers.items():
        cell(notebook, name).source = text
    if student is not None:
        (typed,) = (cell for cell in notebook.cells if cell.id == "student-id")
        typed.source = typed.source.replace('""', repr(student))
    return notebook


def shown(*cells):
    outputs = (output for cell in cells for output in cell.get("outputs") or ())
    texts = (o.get("text") or o.get("evalue") or o["data"].get("text/plain", "") for o in outputs)
    return "\n".join(map("".join, texts))
