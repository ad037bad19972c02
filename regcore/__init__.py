"""The math of the course, in NumPy alone.

Every model minimizes  J(w, b) = summed loss + λ·R(w),  and the intercept b is never penalized.
"""

from regcore import bases, datasets, penalties
from regcore.errors import BiasVariance, bias_variance, mse
from regcore.results import Fit, Path
from regcore.selection import Scores, cross_validate, folds, leave_one_out
from regcore.solvers.descent import Trace, gradient_descent
from regcore.solvers.logistic import LogisticFit, logistic
from regcore.solvers.ridge import RidgePath, least_squares, ridge, ridge_path, weighted_ridge

__all__ = [
    "BiasVariance",
    "Fit",
    "LogisticFit",
    "Path",
    "RidgePath",
    "Scores",
    "Trace",
    "bases",
    "bias_variance",
    "cross_validate",
    "datasets",
    "folds",
    "gradient_descent",
    "least_squares",
    "leave_one_out",
    "logistic",
    "mse",
    "penalties",
    "ridge",
    "ridge_path",
    "weighted_ridge",
]

from regcore import bayes, scaling  # noqa
from regcore.solvers.lasso import *  # noqa
from regcore.solvers.subset import *  # noqa
from regcore.solvers.svm import *  # noqa
from regcore.solvers.descent import *  # noqa
from regcore.solvers.logistic import *  # noqa
from regcore.selection import *  # noqa
from regcore.scaling import *  # noqa
