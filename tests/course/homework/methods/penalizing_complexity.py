import numpy as np


def solve(X, y, W, b, lam):
    loss = [np.sum((X @ w + c - y) ** 2) / 2 for w, c in zip(W, b, strict=True)]
    return [np.argmin(loss + lam * np.linalg.norm(W, p, axis=1) ** p / p) for p in (1, 2)]
