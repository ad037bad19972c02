"""Lesson 06's λ slider beside the usual ways to make one, in real JupyterLab."""

import statistics
import time

from regcore.course.explorers import _wave
from tests.benchmarks import scenes
from tests.benchmarks.stage import stage

OURS, FLOOR = "lesson 06, λ", "the floor"
SCENES = {
    OURS: "engine()",
    FLOOR: "floor()",
    "@interact": "interact()",
    "@interact, half the density": "interact(density=1)",
    "ipympl": "ipympl()",
    "ipympl, half the density": "ipympl(density=1)",
}
ROUNDS, WARM_UP, PRESSES = 3, 3, 15
DRAG_SECONDS, DRAG_MOVES = 2, 120

COUNT_FRAMES = """canvas => {
    window.shown = 0;
    new MutationObserver(() => window.shown++).observe(canvas, {attributeFilter: ["data-frame"]});
}"""
# At each animation frame, shrink the picture to a few pixels: a blank one has a single colour.
COUNT_BLANKS = """canvas => {
    const pen = new OffscreenCanvas(32, 16).getContext("2d", {willReadFrequently: true});
    window.blanks = 0;
    (function look() {
        if (!canvas.isConnected) return;
        pen.clearRect(0, 0, 32, 16);
        pen.drawImage(canvas, 0, 0, 32, 16);
        window.blanks += new Set(pen.getImageData(0, 0, 32, 16).data).size < 5;
        requestAnimationFrame(look);
    })();
}"""


def drag(lab, watcher):
    """Pull the slider most of the way along its track, at the pace of a mouse."""
    lab.output.locator("canvas").evaluate(watcher)
    track = lab.control().locator(".noUi-base").bounding_box()
    lab.control().locator(".noUi-handle").hover()
    lab.page.mouse.down()
    start = time.perf_counter()
    while (share := (time.perf_counter() - start) / DRAG_SECONDS) < 1:
        lab.page.mouse.move(track["x"] + 0.95 * share * track["width"], track["y"])
        time.sleep(-(time.perf_counter() - start) % (DRAG_SECONDS / DRAG_MOVES))
    lab.page.mouse.up()
    lab.rest(500)


def ends_on_the_final_value(lab):
    slider = _wave.lam_slider(0)
    step = round(float(lab.control().locator(".noUi-handle").get_attribute("aria-valuenow")))
    expected = scenes.engine().set(lam=slider.options[step])._alt_text()
    return step > 100 and lab.output.locator("canvas").get_attribute("aria-label") == expected


def main():
    times, frames, endings = {name: [] for name in SCENES}, {OURS: [], FLOOR: []}, []
    with stage() as lab:
        lab.ask("from tests.benchmarks.scenes import *")
        for _ in range(ROUNDS):  # in turns, so that a slow spell of the machine falls on all
            for name, source in SCENES.items():
                lab.show(source)
                assert name.startswith("@") == (lab.output.locator("canvas").count() == 0), name
                times[name] += [lab.move() for _ in range(WARM_UP + PRESSES)][WARM_UP:]
        for name in [FLOOR, OURS] * 5:
            lab.show(SCENES[name])
            drag(lab, COUNT_FRAMES)
            frames[name].append(lab.page.evaluate("shown"))
            endings += [ends_on_the_final_value(lab)] if name == OURS else []
        lab.show(SCENES[OURS])
        drag(lab, COUNT_BLANKS)  # apart, because looking costs time
        blanks = lab.page.evaluate("blanks")

    ours = statistics.median(times[OURS])
    print(f"{'slider to picture':30}{'median':>10}{'90%':>10}{'÷ lesson 06':>14}")
    for name, values in times.items():
        median, slow = statistics.median(values), statistics.quantiles(values, n=10)[-1]
        print(f"{name:30}{median:7.0f} ms{slow:7.0f} ms{median / ours:14.2f}")
    share = sum(frames[OURS]) / sum(frames[FLOOR])
    print(f"\nframes in a {DRAG_SECONDS} s drag: {frames[OURS]}, {share:.0%} of {frames[FLOOR]}")
    print(f"blank frames: {blanks}; ended on the final value: {sum(endings)} of {len(endings)}")
