import numpy as np


def solve(X, y, start, eta, lam):
    """The corrected running means are weighted averages of all the gradients so far."""
    for penalty, decay in ((lam, 0), (0, lam)):
        w = start
        G = []
        for t in range(30):
            G.insert(0, (X @ w - y) @ X + penalty * w)
            mean = np.average(G, axis=0, weights=0.9 ** np.arange(t + 1))
            square = np.average(np.square(G), axis=0, weights=0.999 ** np.arange(t + 1))
            w = w - eta * (mean / np.sqrt(square) + decay * w)
        yield np.linalg.norm(w)
