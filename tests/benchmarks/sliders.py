"""`make bench`: the time from a key press on a slider to its picture, in real JupyterLab."""

import statistics
import tempfile
from pathlib import Path

import nbformat

from regcore.course._refresh import METADATA
from tests.browser.lab import jupyterlab
from tests.course.catalogue import ROOT

SCENES = {
    "lesson 06, λ": "engine()",
    "@interact": "interact()",
    "@interact, half the density": "interact(density=1)",
    "the floor": "floor()",
}
ROUNDS, WARM_UP, PRESSES = 3, 3, 20

# Resolves on the first animation frame that has a new picture, loaded and decoded.
ONE_PRESS = """async cell => {
    const picture = () => cell.querySelector("img[src], canvas[data-frame]");
    const identity = image => image.src ?? image.dataset.frame;
    const before = identity(picture()), start = performance.now();
    const press = new KeyboardEvent("keydown", {key: "ArrowRight"});
    cell.querySelector(".noUi-handle").dispatchEvent(press);
    const isNew = image => image && identity(image) !== before && (image.complete ?? true);
    while (!isNew(picture())) {
        if (performance.now() - start > 20000) throw new Error("no new picture came");
        await new Promise(resolve => setTimeout(resolve, 1));
    }
    await picture().decode?.();
    await new Promise(requestAnimationFrame);
    return performance.now() - start;
}"""


def write_notebook(path):
    setup = f"import sys\nsys.path.append({str(ROOT)!r})\nfrom tests.benchmarks.scenes import *"
    cells = [nbformat.v4.new_code_cell(source) for source in (setup, *SCENES.values())]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=METADATA), path)


def measure(notebook):
    """The scenes take turns, so that a slow spell of the machine falls on all of them."""
    times = {name: [] for name in SCENES}
    for _ in range(ROUNDS):
        for number, name in enumerate(SCENES, start=1):
            cell = notebook.page.locator(".jp-CodeCell").nth(number).locator(".jp-OutputArea").first
            cell.locator("img[src], canvas[data-frame]").wait_for(state="attached")
            notebook.reveal(cell)
            for press in range(WARM_UP + PRESSES):
                elapsed = cell.evaluate(ONE_PRESS)
                notebook.wait_until_idle()
                notebook.page.wait_for_timeout(50 + 7 * press % 17)  # out of step with the screen
                if press >= WARM_UP:
                    times[name].append(elapsed)
    return times


def main():
    with tempfile.TemporaryDirectory() as folder, jupyterlab(folder) as open_notebook:
        write_notebook(Path(folder, "scenes.ipynb"))
        times = measure(open_notebook("scenes.ipynb").run_all())
    ours = statistics.median(times["lesson 06, λ"])
    print(f"{'slider to picture':30}{'median':>10}{'90%':>10}{'÷ lesson 06':>14}")
    for name, values in times.items():
        median, slow = statistics.median(values), statistics.quantiles(values, n=10)[-1]
        print(f"{name:30}{median:7.0f} ms{slow:7.0f} ms{median / ours:14.2f}")


if __name__ == "__main__":
    main()
