import numpy as np
from sklearn.linear_model import LogisticRegression


def solve(X, y, lam, x_new):
    model = LogisticRegression(C=1 / lam).fit(X, y)
    before, after = model.predict_proba([x_new, x_new + np.eye(3)[0]])
    return before[1], after[1] / after[0] / (before[1] / before[0])
