from collections import defaultdict

from regcore.course.checker.judging import judge
from regcore.course.checker.verdict import WRONG

RIGHT_ANSWERS = defaultdict(list)


def solves(name):
    def register(function):
        RIGHT_ANSWERS[name].append(function)
        return function

    return register


def verify(exercise, wrong):
    """`wrong` maps words of a diagnosis to an attempt that earns it. answers/ has right ones."""
    assert len(wrong) >= 2
    for words, attempt in wrong.items():
        verdict = judge(attempt, exercise)
        assert verdict.outcome == WRONG, words
        assert words in verdict.message, f"{words!r} is not in {verdict!r}"
