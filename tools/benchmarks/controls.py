"""Every control of every explorer against the floor, in real JupyterLab."""

import itertools
import statistics
import time

from regcore.course.live import Choice, Explorer, Slider
from tests.course.catalogue import EXPLORERS
from tests.course.figures import Student, drawn
from tools.benchmarks.stage import FLOOR, stage

MOVES = 5
HARDEST = 8
REPEATS = 3


def settings(explorer):
    """The start, the presets, and every mix of the controls' ends and middles."""
    options = [control.options for control in explorer.controls.values()]
    mixes = itertools.product(*(dict.fromkeys([o[0], o[len(o) // 2], o[-1]]) for o in options))
    mixes = [dict(zip(explorer.controls, mix, strict=True)) for mix in mixes]
    return [explorer.values, *explorer.presets.values(), *mixes]


def slowest_setting(explorer):
    """The seconds that it takes to draw, and the setting."""

    student = Student(explorer)

    def cost(setting):
        start = time.process_time()
        student.session.move(setting)
        return time.process_time() - start

    return max(((cost(s), s) for s in settings(explorer)), key=lambda pair: pair[0])


def walk(control, start):
    """Values from `start` on: along a slider where it has more room, or round a row of buttons."""
    options = list(control.options)
    here = control.options.index(start)
    if isinstance(control, Slider):
        return max(options[here:], options[here::-1], key=len)[: MOVES + 1]
    return [options[(here + step) % len(options)] for step in range(MOVES + 1)]


def each_redraws(explorer, name, setting, values):
    frames = [drawn(explorer.set(**setting | {name: value})) for value in values]
    applies = explorer.controls[name].applies(setting)
    return applies and all(a != b for a, b in itertools.pairwise(frames))


def timed(lab, explorer, name, values):
    """The time of each move from one of the values to the next."""
    control = explorer.controls[name]
    number = list(explorer.controls).index(name)
    for old, new in itertools.pairwise(values):
        if isinstance(control, Slider):
            yield lab.move("ArrowRight" if new > old else "ArrowLeft", number)
        else:
            yield lab.move(control.options.index(new) if isinstance(control, Choice) else 0, number)


def from_the_start(lab, title, explorer):
    """Each control's median, from the first setting where each of its moves changes the picture."""
    lab.show_explorer(title, {})
    for name, control in explorer.controls.items():
        walks = ((s, walk(control, s[name])) for s in settings(explorer.reset()))
        setting, values = next(pair for pair in walks if each_redraws(explorer, name, *pair))
        lab.set(setting)
        yield f"{title}: {control.label}", statistics.median(timed(lab, explorer, name, values))


def into_the_worst(lab, title, explorer, setting):
    """Each control's one move into the slowest setting, in a new explorer with nothing cached."""
    for name, control in explorer.controls.items():
        values = walk(control, setting[name])[1::-1]
        times = []
        if each_redraws(explorer, name, setting, values):
            for _ in range(REPEATS):
                lab.show_explorer(title, setting | {name: values[0]})
                times += timed(lab, explorer, name, values)
            yield f"{title}: {control.label}, into {setting}", statistics.median(times)


def main():
    with stage() as lab:
        measure(lab)


def measure(lab):
    explorers = {title: make() for title, make in EXPLORERS.items()}
    explorers = {t: e for t, e in explorers.items() if isinstance(e, Explorer) and e.controls}
    slowest = {title: slowest_setting(explorer) for title, explorer in explorers.items()}
    floors = []
    usual = {}
    worst = {}
    for number, (title, explorer) in enumerate(explorers.items()):
        if number % 5 == 0:
            lab.show(FLOOR)
            floors += [lab.move() for _ in range(MOVES + 1)][1:]
        usual |= from_the_start(lab, title, explorer)
    for title in sorted(slowest, key=lambda title: -slowest[title][0])[:HARDEST]:
        worst |= into_the_worst(lab, title, explorers[title], slowest[title][1])

    floor = statistics.median(floors)
    rows = dict(sorted((usual | worst).items(), key=lambda row: row[1]))
    rows[f"THE MEDIAN of {len(usual)} controls"] = statistics.median(usual.values())
    rows |= {"THE SLOWEST": max(rows.values()), "THE FLOOR": floor}
    for name, value in rows.items():
        print(f"{value:5.0f} ms {value / floor:5.2f} × floor  {name}")
