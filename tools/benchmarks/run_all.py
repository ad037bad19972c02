"""Run All in each lesson against a notebook with one plot, each in a new kernel."""

import shutil
import statistics
import tempfile
import time
from pathlib import Path

import nbformat

from regcore.course.lessons.notebook_files import PYTHON_METADATA
from tests.browser.lab import jupyterlab
from tests.course.catalogue import NOTEBOOKS

ONE_PLOT = "one_plot.ipynb"
ROUNDS = 3


def timed(open_notebook, name):
    notebook = open_notebook(name)
    notebook.page.wait_for_timeout(2000)  # for the saved page to be typeset
    start = time.perf_counter()
    notebook.run_all()
    elapsed = time.perf_counter() - start
    assert notebook.page.locator("[data-mime-type$='jupyter.error']").count() == 0, name
    notebook.close()
    return elapsed


def main():
    with tempfile.TemporaryDirectory() as folder, jupyterlab(folder) as open_notebook:
        cell = nbformat.v4.new_code_cell("import matplotlib.pyplot as plt\nplt.plot([0, 1]);")
        plain = nbformat.v4.new_notebook(cells=[cell], metadata=PYTHON_METADATA)
        nbformat.write(plain, Path(folder, ONE_PLOT))
        times = {}
        for number, path in enumerate(NOTEBOOKS * ROUNDS):
            shutil.copy(path, folder)
            for name in [ONE_PLOT] * (number % 6 == 0) + [path.name]:
                times.setdefault(name, []).append(timed(open_notebook, name))
    base = statistics.median(times[ONE_PLOT])
    for name, values in times.items():
        print(
            f"{name:45}{statistics.median(values):5.1f} s{statistics.median(values) / base:6.1f}×"
        )
