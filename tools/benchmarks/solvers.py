"""The solvers against scikit-learn, on one BLAS thread."""

import timeit
from functools import partial
from time import process_time

import numpy as np
from sklearn.linear_model import Ridge, RidgeCV, lars_path
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

import regcore
from regcore.course.explorers._shared.svm_board import decision_map

LAMS = np.geomspace(1e-4, 1e3, 100)


def row(name, ours, theirs, remark=""):
    """The best of 15 turns each."""
    turns = [
        [timeit.timeit(f, number=3, timer=process_time) / 3 for f in (ours, theirs)]
        for _ in range(15)
    ]
    mine, other = 1000 * np.min(turns, axis=0)
    print(f"{name:46}{mine:8.2f} ms{other:9.2f} ms{other / mine:8.2f}×  {remark}")


def bumps(D):
    data = regcore.datasets.wave()
    return regcore.bases.gaussian(data.x, np.linspace(0, 10, D), 1), data.y


def ridge_rows():
    X, y = bumps(50)
    path = partial(regcore.ridge_path, X, y, LAMS)
    Y = np.tile(y[:, None], len(LAMS))
    row("ridge_path; a loop over Ridge", path, lambda: [Ridge(lam).fit(X, y) for lam in LAMS])
    for solver in ("cholesky", "svd"):
        at_once = Ridge(LAMS, solver=solver)
        row(f"ridge_path; multi-target Ridge, {solver}", path, partial(at_once.fit, X, Y))
    loo = partial(regcore.leave_one_out, X, y, LAMS)
    row("leave_one_out; RidgeCV", loo, lambda: RidgeCV(LAMS).fit(X, y))


def lasso_row(name, X, y, depth):
    """Both are asked for the path down to `depth` × λ_max."""
    Xc = X - X.mean(axis=0)
    yc = y - y.mean()
    lam = depth * np.abs(yc @ Xc).max()
    ours = partial(regcore.lasso_path, X, y, lam)
    theirs = partial(lars_path, Xc, yc, method="lasso", alpha_min=lam / len(y), max_iter=10_000)
    path = ours()
    alphas, _, W = theirs()
    misses = [regcore.lasso_violation(X, y, lam, w) / lam for w in (path.W[-1], W[:, -1])]
    remark = (
        f"knots {len(path.lams)} and {len(alphas)}; off by {misses[0]:.0e} and {misses[1]:.0e} λ"
    )
    row(f"lasso_path; lars_path, {name}", ours, theirs, remark)


def svm_row(C, gamma=10.0):
    dice = np.random.default_rng(0)
    side = np.linspace(0, 1, 150)
    X = dice.random((200, 2))
    y = np.where(np.hypot(*(X - 0.5).T) + dice.normal(0, 0.06, 200) < 0.33, 1.0, -1.0)
    plane = np.stack(np.meshgrid(side, side), axis=-1).reshape(-1, 2)

    def ours():
        return decision_map(regcore.svm(X, y, C, gamma=gamma), X, y, side, gamma)

    def theirs():
        return SVC(C=C, gamma=gamma).fit(X, y).decision_function(plane)

    agreement = np.mean((ours().ravel() > 0) == (theirs() > 0))
    row(f"svm and its map; SVC, C = {C:g}", ours, theirs, f"{agreement:.1%} of the map agrees")


def main():
    print(f"{'':46}{'regcore':>11}{'reference':>12}{'ratio':>8}")
    with threadpool_limits(1):
        ridge_rows()
        diabetes = regcore.datasets.diabetes()
        scaled = regcore.standardizer(diabetes.X).transform(diabetes.X)
        lasso_row("diabetes", scaled, diabetes.y, 1e-4)
        for D in (50, 200):
            lasso_row(f"{D} bases", *bumps(D), 1e-4)
        for C in 10.0 ** np.arange(6):
            svm_row(C)
