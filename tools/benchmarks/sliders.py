"""Lesson 06's λ slider against the floor, in real JupyterLab."""

import statistics
import time

from regcore.course.explorers import ridge_regression
from regcore.course.explorers._shared import wave
from regcore.course.live.view import view_of
from tools.benchmarks.stage import PICTURE, stage

OURS = "lesson 06, λ"
FLOOR = "the floor"
SCENES = {OURS: "ridge_regression.shrinkage()", FLOOR: "floor()"}
ROUNDS = 5
WARM_UP = 3
PRESSES = 15
DRAG_SECONDS = 2
DRAG_MOVES = 120

# Only what reaches the screen counts: one picture at most for each animation frame.
COUNT_FRAMES = """picture => {
    window.shown = 0;
    (function look(last) {
        const now = picture.dataset.frame;
        window.shown += now !== last;
        if (picture.isConnected) requestAnimationFrame(() => look(now));
    })(picture.dataset.frame);
}"""
COUNT_BLANKS = """picture => {
    const canvas = picture.querySelectorAll(".regcore-plot > canvas")[1];
    window.blanks = 0;
    (function look() {
        const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        window.blanks += !data.some(Boolean);
        if (picture.isConnected) requestAnimationFrame(look);
    })();
}"""


def drag(lab, watcher):
    """Pull the slider most of the way along its track, at the pace of a mouse."""
    lab.output.locator(PICTURE).evaluate(watcher)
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
    slider = wave.lam_slider(0)
    step = round(float(lab.control().locator(".noUi-handle").get_attribute("aria-valuenow")))
    expected = view_of(ridge_regression.shrinkage().set(lam=slider.options[step])).outcome
    return step > 100 and lab.output.locator(PICTURE).get_attribute("aria-label").endswith(expected)


def main():
    times = {name: [] for name in SCENES}
    frames = {OURS: [], FLOOR: []}
    endings = []
    with stage() as lab:
        lab.ask("from regcore.course.explorers import ridge_regression")
        lab.ask("from tools.benchmarks.floor import floor")
        for _ in range(ROUNDS):  # in turns, so that a slow spell of the machine falls on all
            for name, source in SCENES.items():
                lab.show(source)
                times[name] += [lab.move() for _ in range(WARM_UP + PRESSES)][WARM_UP:]
        for name in [FLOOR, OURS] * 5:
            lab.show(SCENES[name])
            drag(lab, COUNT_FRAMES)
            frames[name].append(lab.page.evaluate("shown"))
            endings += [ends_on_the_final_value(lab)] if name == OURS else []
        lab.show(SCENES[OURS])
        drag(lab, COUNT_BLANKS)  # apart, because looking costs time
        blanks = lab.page.evaluate("blanks")

    floor = statistics.median(times[FLOOR])
    print(f"{'slider to picture':30}{'median':>10}{'90%':>10}{'÷ the floor':>14}")
    for name, values in times.items():
        median = statistics.median(values)
        slow = statistics.quantiles(values, n=10)[-1]
        print(f"{name:30}{median:7.0f} ms{slow:7.0f} ms{median / floor:14.2f}")
    share = sum(frames[OURS]) / sum(frames[FLOOR])
    print(f"\nframes in a {DRAG_SECONDS} s drag: {frames[OURS]}, {share:.0%} of {frames[FLOOR]}")
    print(f"blank frames: {blanks}; ended on the final value: {sum(endings)} of {len(endings)}")
