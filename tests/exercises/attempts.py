from regcore.course.exercises._judging import judge
from regcore.course.exercises._verdict import RIGHT, WRONG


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
