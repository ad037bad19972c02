"""What the slider benchmark compares lesson 06's main explorer with."""

import itertools

import ipywidgets
import matplotlib.pyplot as plt
from ipympl.backend_nbagg import Canvas, FigureManager
from IPython import get_ipython
from matplotlib.figure import Figure

import regcore
from regcore.course.explorers import _wave, ridge_regression
from regcore.course.explorers._models import path_errors
from regcore.course.live import encoding
from regcore.course.live.sheet import DPI, WIDTH


def engine():
    return ridge_regression.shrinkage()


def lam_slider():
    return _wave.lam_slider(0)._widget()


def floor():
    """No drawing at all: a slider that swaps two ready frames."""
    explorer = engine()
    frames = itertools.cycle([encoding.frame(explorer.set(lam=lam)._picture) for lam in (0, 1)])
    slider, picture = lam_slider(), explorer._dashboard.picture
    slider.observe(lambda _: setattr(picture, "frame", next(frames)), "index")
    controls = ipywidgets.GridBox([slider]).add_class("regcore-controls")
    return ipywidgets.VBox([controls, picture]).add_class("regcore-explorer")


class Scene:
    """The same scene in plain matplotlib. What λ does not change is computed once."""

    def __init__(self, density):
        self.model = model = _wave.Bumps(regcore.datasets.wave(), 70, 0.4)
        self.path = path = regcore.ridge_path(model.train, model.data.y, _wave.LAMS[::2])
        self.curves = {
            "training error": path_errors(path, model.train, model.data.y),
            "test error": path_errors(path, model.test, model.data.y_test),
        }
        size = (WIDTH / 96, 430 / 96)
        self.shape = {"figsize": size, "dpi": DPI * density / 2, "layout": "constrained"}

    def draw(self, figure, lam):
        model, data, fit, lams = self.model, self.model.data, self.path.at(lam), self.path.lams
        axes = figure.subplot_mosaic("AC;BC", width_ratios=[1.6, 1])
        curve, weights, errors = (axes[letter] for letter in "ABC")
        curve.plot(data.x, data.y, ".", label="training data")
        curve.plot(_wave.GRID, data.truth(_wave.GRID), "--", label="truth")
        (self.line,) = curve.plot(_wave.GRID, fit.predict(model.grid), label="fit")
        curve.set(title="The fit", ylabel="y", ylim=(-3.6, 3.6), xticks=[])
        self.stems = weights.stem(model.centers, fit.w)
        weights.set(title="Its weights", xlabel="x", ylabel="weight", yscale="symlog")
        weights.set(ylim=(-3e9, 3e9), yticks=[-1e8, -1e4, -1, 0, 1, 1e4, 1e8])
        self.dots = {}
        for name, values in self.curves.items():
            errors.plot(lams, values, label=name)
            (self.dots[name],) = errors.plot(max(lam, lams[0]), model.readings(fit)[name], "o")
        errors.axhline(0.25, linestyle=":", label="noise")
        self.cursor = errors.axvline(max(lam, lams[0]))
        errors.set(title="Error against λ", xlabel="λ", ylabel="mean squared error", xscale="log")
        errors.set(ylim=(0, 1.2), xticks=[1e-8, 1e-4, 1, 1e3])
        figure.legend(loc="outside lower center", ncols=6)

    def update(self, lam):
        model, fit = self.model, self.path.at(lam)
        self.line.set_ydata(fit.predict(model.grid))
        self.stems.markerline.set_ydata(fit.w)
        stalks = zip(model.centers, fit.w, strict=True)
        self.stems.stemlines.set_segments([[(x, 0), (x, w)] for x, w in stalks])
        self.cursor.set_xdata([lam, lam])
        for name, dot in self.dots.items():
            dot.set_data([lam], [model.readings(fit)[name]])


def interact(density=2):
    """As it is usually written: a new figure at each move."""
    scene = Scene(density)
    get_ipython().run_line_magic("matplotlib", "inline")  # importing ipympl chose its own

    def draw(lam):
        scene.draw(plt.figure(**scene.shape), lam)
        plt.show()

    ipywidgets.interact(draw, lam=lam_slider())


def ipympl(density=2):
    """As it is best written: one figure, laid out once, whose artists get new data."""
    scene, slider = Scene(density), lam_slider()
    canvas = Canvas(Figure(**scene.shape))
    FigureManager(canvas, 0)
    scene.draw(canvas.figure, 0)
    canvas.figure.draw_without_rendering()
    canvas.figure.set_layout_engine("none")

    def moved(change):
        scene.update(change.new)
        canvas.draw_idle()

    slider.observe(moved, "value")
    return ipywidgets.VBox([slider, canvas])
