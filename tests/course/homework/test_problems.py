"""Each seeded problem, solved from the handout's data by its independent method in methods/."""

from collections import Counter
from importlib import import_module

import pytest

from regcore.course.homework import figures
from regcore.course.homework.answers import Number
from regcore.course.lessons import find_lesson
from tests.course.catalogue import NOTEBOOKS

SEEDS = range(40)


@pytest.mark.slow
@pytest.mark.parametrize("lesson", [path.stem[3:] for path in NOTEBOOKS[1:]])
def test_a_sound_method_passes_and_mistakes_and_guesses_fail(lesson):
    problem = find_lesson(lesson).problem
    method = import_module(f"tests.course.homework.methods.{lesson}").solve
    variants = [problem.variant(seed) for seed in SEEDS]
    for variant in variants:
        found = method(**variant.data) if variant.data else method(variant.listing)
        for answer, given in zip(variant.answers, found, strict=True):
            form = answer.form
            typed = float(f"{form.read(given):.3g}") if isinstance(form, Number) else given
            form.mark(typed, answer.right, answer.mistakes)
            for made in answer.mistakes.values():
                with pytest.raises(AssertionError, match="Wrong"):
                    form.mark(made, answer.right, answer.mistakes)
    wording = {str([q.text, [(a.form, a.asks) for a in q.answers]]) for q in variants}
    assert len(wording) == 1, "the class shares one handout"
    keys = Counter(str([answer.right for answer in variant.answers]) for variant in variants)
    assert max(keys.values()) <= len(SEEDS) / 4


@pytest.mark.parametrize("seed", range(5))
def test_each_explorer_leads_to_the_answer(seed):
    def opened(name):
        variant = find_lesson(name).problem.variant(seed)
        explorer = getattr(figures, variant.figure)(*variant.data.values())
        return explorer, *(answer.right for answer in variant.answers)

    explorer, degree, error = opened("overfitting")
    assert explorer.set(degree=degree).readings["validation error"] == pytest.approx(error)
    explorer, kind, size, _ = opened("map_and_priors")
    assert explorer.set(prior=kind.title(), scale=size).readings["largest difference"] == 0
    explorer, smallest, _ = opened("support_vector_machines")
    for C in explorer.controls["C"].options:
        assert (explorer.set(C=C).readings["sum of slacks"] == 0) == (smallest <= C)
