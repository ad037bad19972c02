from itertools import combinations

from tests.course.homework.fits import rss


def solve(X, y):
    forward = []
    for _ in range(3):
        forward += [min({*range(7)} - {*forward}, key=lambda j: rss(X[:, [*forward, j]], y))]
    return min(combinations(range(7), 3), key=lambda columns: rss(X[:, columns], y)), forward
