import numpy as np
from sklearn.linear_model import Ridge
from sklearn.model_selection import PredefinedSplit, cross_val_score


def solve(X, y, fold, lams):
    options = {"cv": PredefinedSplit(fold), "scoring": "neg_mean_squared_error"}
    errors = -np.array([cross_val_score(Ridge(lam), X, y, **options) for lam in lams])
    best = errors[(mean := errors.mean(axis=1)).argmin()]
    return lams[mean.argmin()], np.array(lams)[mean <= best.mean() + best.std() / 5**0.5].max()
