"""The elastic net on many small samples at once, which is far quicker than one by one."""

import numpy as np

from regcore import elastic_net
from regcore._inputs import Array


def elastic_nets(X: Array, y: Array, lam1: float, lam2: float, rounds: int = 8) -> Array:
    """A row of weights for each sample in X (samples, N, D) and y (samples, N).

    Once the weights' signs are known, the optimality conditions are linear. So guess the signs,
    solve, and correct the guess. A guess that needs no correction gives the exact optimum.
    """
    centred, identity = X - X.mean(axis=1, keepdims=True), np.eye(X.shape[2])
    gram = centred.transpose(0, 2, 1) @ centred + lam2 * identity
    at_zero = np.einsum("snj,sn->sj", centred, y)
    signs = np.sign(at_zero) * (np.abs(at_zero) > lam1)
    for _ in range(rounds):
        kept = signs != 0
        equations = np.where(kept[:, :, None] & kept[:, None, :], gram, identity)
        W = np.linalg.solve(equations, (kept * (at_zero - lam1 * signs))[..., None])[..., 0]
        pulls = at_zero - np.einsum("sij,sj->si", gram, W)
        better = np.where(kept, signs * (signs * W > 0), np.sign(pulls) * (np.abs(pulls) > lam1))
        unsettled, signs = np.flatnonzero((better != signs).any(axis=1)), better
        if not len(unsettled):
            break
    for i in unsettled:  # the guesses can go in circles
        W[i] = elastic_net(X[i], y[i], lam1 + lam2, l1_ratio=lam1 / (lam1 + lam2)).w
    return np.asarray(W, float)
