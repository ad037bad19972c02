from collections import defaultdict

from regcore.course.checker.judging import judge
from regcore.course.checker.verdict import RIGHT, WRONG

RIGHT_ANSWERS = defaultdict(list)


def solves(name):
    def register(function):
        RIGHT_ANSWERS[name].append(function)
        return function

    return register


def verify(exercise, right, wrong):
    """`right` lists other correct answers. `wrong` maps words of a diagnosis to what earns it."""
    assert right
    assert len(wrong) >= 2
    for attempt in right:
        verdict = judge(attempt, exercise)
        assert (verdict.outcome, verdict.evidence) == (RIGHT, ""), repr(verdict)
    for words, attempt in wrong.items():
        verdict = judge(attempt, exercise)
        assert verdict.outcome == WRONG, words
        assert words in verdict.message, f"{words!r} is not in {verdict!r}"
