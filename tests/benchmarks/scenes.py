"""What the slider benchmark compares lesson 06's main explorer with."""

import ipywidgets
import matplotlib.pyplot as plt
import numpy as np

import regcore
from regcore.course.explorers import _wave, ridge_regression
from regcore.course.live import encoding
from regcore.course.live.sheet import DPI, WIDTH


def engine():
    return ridge_regression.shrinkage()


def lam_slider():
    return _wave.lam_slider(0)._widget()


def floor():
    """No drawing at all: a slider that swaps two ready frames."""
    explorer = engine()
    frames = [encoding.frame(explorer.set(lam=lam)._picture) for lam in (0, 1)]
    slider, picture = lam_slider(), explorer._dashboard.picture
    slider.observe(lambda change: setattr(picture, "frame", frames[1 - change.new % 2]), "index")
    return ipywidgets.VBox([slider, picture]).add_class("regcore-explorer")


def interact(density=2):
    """The same scene as it is usually written. What λ does not change is computed once."""
    model = _wave.Bumps(regcore.datasets.wave(), 70, 0.4)
    data, lams = model.data, _wave.LAMS[::2]
    path = regcore.ridge_path(model.train, data.y, lams)
    curves = {
        "training error": np.mean((path.predict(model.train) - data.y) ** 2, axis=1),
        "test error": np.mean((path.predict(model.test) - data.y_test) ** 2, axis=1),
    }

    def draw(lam):
        fit, size = path.at(lam), (WIDTH / 96, 430 / 96)
        figure, axes = plt.subplot_mosaic(
            "AC;BC",
            figsize=size,
            dpi=DPI * density / 2,
            width_ratios=[1.6, 1],
            layout="constrained",
        )
        curve, weights, errors = (axes[letter] for letter in "ABC")
        curve.plot(data.x, data.y, ".", label="training data")
        curve.plot(_wave.GRID, data.truth(_wave.GRID), "--", label="truth")
        curve.plot(_wave.GRID, fit.predict(model.grid), label="fit")
        curve.set(title="The fit", ylabel="y", ylim=(-3.6, 3.6), xticks=[])
        weights.stem(model.centers, fit.w)
        weights.set(title="Its weights", xlabel="x", ylabel="weight", yscale="symlog")
        weights.set(ylim=(-3e9, 3e9), yticks=[-1e8, -1e4, -1, 0, 1, 1e4, 1e8])
        for name, values in curves.items():
            errors.plot(lams, values, label=name)
            errors.plot(max(lam, lams[0]), model.readings(fit)[name], "o")
        errors.axhline(0.25, linestyle=":", label="noise")
        errors.axvline(max(lam, lams[0]))
        errors.set(title="Error against λ", xlabel="λ", ylabel="mean squared error", xscale="log")
        errors.set(ylim=(0, 1.1), xticks=[1e-8, 1e-4, 1, 1e3])
        figure.legend(loc="outside lower center", ncols=6)
        plt.show()

    ipywidgets.interact(draw, lam=lam_slider())
