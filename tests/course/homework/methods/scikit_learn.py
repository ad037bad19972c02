import numpy as np
from sklearn.linear_model import Lasso
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, scale


def solve(X, y, fold, alphas):
    model = make_pipeline(StandardScaler(), Lasso(max_iter=10**5))
    options = {"cv": PredefinedSplit(fold), "scoring": "neg_mean_squared_error"}
    search = GridSearchCV(model, {"lasso__alpha": alphas}, **options).fit(X, y)
    correlations = (y - search.predict(X)) @ scale(X)
    return search.best_params_["lasso__alpha"], -search.best_score_, np.abs(correlations).max()
