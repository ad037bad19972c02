"""The elastic net, by an active-set method, for X (N, D) and y (N,)."""

import numpy as np

from regcore import inputs
from regcore.inputs import Array, ArrayLike, Rows
from regcore.results import Fit
from regcore.solvers.centring import Centred, centre
from regcore.solvers.lasso import lasso, lasso_path
from regcore.solvers.newton import l1_slope, sparse_step
from regcore.solvers.ridge import least_squares
from regcore.solvers.svd import singular, stable_svd

MAX_STEPS = 500


def elastic_net(
    X: ArrayLike, y: ArrayLike, lam: float, *, l1_ratio: float = 0.5, intercept: bool = True
) -> Fit:
    """Minimize ½‖Xw + b − y‖² + λ·(α‖w‖₁ + (1 − α)·½‖w‖²), where α is `l1_ratio`.

    While no weight changes its sign this is a quadratic, whose minimum is one Newton step away.
    `elastic_net_weights` takes such steps, and changes the non-zero set until no slope is left.
    """
    if l1_ratio == 1:
        return lasso(X, y, lam, intercept=intercept)
    data = centre(X, y, intercept).compressed()
    lam = inputs.non_negative("lam", lam)
    W = elastic_net_weights(data, np.array([lam]), l1_ratio)
    return data.fit(W[0])


def elastic_net_path(X: Array, y: Array, lams: Array, l1_ratio: float) -> tuple[Array, Array]:
    """A row of weights and an intercept for each λ."""
    if l1_ratio == 1 and lams.any():  # one path gives the lasso at every λ
        path = lasso_path(X, y, lams[lams > 0].min())
        fits = [path.at(lam) if lam else least_squares(X, y) for lam in lams]
        W = np.array([fit.w for fit in fits])
        b = np.array([fit.b for fit in fits])
        return W, b
    data = centre(X, y).compressed()
    W = elastic_net_weights(data, lams, l1_ratio)
    return W, data.intercepts(W)


@inputs.refuse_overflow()
def elastic_net_weights(data: Centred, lams: Array, l1_ratio: float) -> Array:
    """A row of weights for each λ. Each starts from the fit at the next larger λ."""
    if inputs.non_negative("l1_ratio", l1_ratio) > 1:
        raise ValueError(f"l1_ratio must be at most 1, but is {l1_ratio:g}")
    X = data.X
    y = data.y
    W = np.zeros((len(lams), data.X.shape[1]))
    is_ridge = lams * l1_ratio == 0
    if is_ridge.any():
        W[is_ridge] = stable_svd(data, lams.min()).weights(y, lams[is_ridge])
    if is_ridge.all():
        return W
    w = np.zeros(X.shape[1])
    H = X.T @ X
    y_noise = 1e-14 * np.linalg.norm(y)
    squares = H.diagonal().copy()

    def hessian(active: Rows) -> Array:
        return np.asarray(H[active][:, active])

    largest_first = sorted(np.flatnonzero(~is_ridge), key=lambda i: -lams[i])
    for i in largest_first:
        l1 = lams[i] * l1_ratio
        l2 = lams[i] * (1 - l1_ratio)
        np.fill_diagonal(H, squares + l2)  # the Hessian XᵀX + l2·I
        lengths = np.sqrt(H.diagonal())
        for _ in range(MAX_STEPS):
            gradient = X.T @ (X @ w - y) + l2 * w
            slope = l1_slope(gradient, w, l1)
            tolerance = 1e-7 * l1 + 100 * y_noise * lengths
            errors = np.abs(slope) / tolerance
            if (errors <= 1).all():
                break
            w += sparse_step(hessian, w, slope, errors, intercept=False)
            w[np.abs(w) * lengths < y_noise] = 0.0  # rounding errors, left by exact ties
        else:
            raise singular("the elastic net does not converge for so small a lam")
        W[i] = w
    return W
