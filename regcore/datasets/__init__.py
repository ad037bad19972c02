"""The course's data. The same seed always gives the same sample."""

from regcore.datasets.synthetic import Sample, line, parabola, two_classes, wave

__all__ = ["Sample", "line", "parabola", "two_classes", "wave"]

from regcore.datasets.tables import *  # noqa
from regcore.datasets.words import *  # noqa
