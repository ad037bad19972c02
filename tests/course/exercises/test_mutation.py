from dataclasses import replace

import numpy as np
import pytest

from regcore.course.checker.cases import cases_of, entries
from tests.course.catalogue import EXERCISES
from tests.course.exercises import mutation
from tests.course.exercises.mutants import mutants
from tests.course.exercises.mutation import accepted, differs
from tests.course.exercises.right_answers import WIDE_INPUTS, wide_input

# The start of the wide sample. `python -m tests.course.exercises.mutation` uses all of it.
INPUTS = 15
FEWER = {"lasso_versus_ridge.lasso": 4, "subset_selection.held_out_error": 2}


@pytest.mark.parametrize("name", EXERCISES)
@pytest.mark.slow
def test_every_mutant_that_differs_is_rejected(name):
    made = dict(mutants(EXERCISES[name].solution))
    inputs = FEWER.get(name, INPUTS)
    wrong = [source for source, mutant in made.items() if differs(name, mutant, inputs)]
    assert len(wrong) > max(10, len(made) / 2)
    assert not differs(name, EXERCISES[name].solution, 2)
    assert [source for source in wrong if accepted(name, made[source])] == []


@pytest.mark.parametrize("name", EXERCISES)
def test_the_wide_sample_has_more_and_larger_inputs_than_the_check(name):
    checked = [entries(case.arguments) for case in cases_of(EXERCISES[name])]
    assert 4 * len(checked) < WIDE_INPUTS
    assert any(entries(wide_input(name, n)) >= max(checked) for n in range(WIDE_INPUTS))


def test_a_check_with_one_input_lets_wrong_mutants_through(monkeypatch):
    name = "summary.pick"
    first = dict([next(iter(EXERCISES[name].cases.items()))])
    weak = replace(EXERCISES[name], cases=first, generator=None)
    monkeypatch.setattr(mutation, "quick", lambda name: weak)
    assert any(accepted(name, f) and differs(name, f, INPUTS) for _, f in mutants(weak.solution))


def test_each_kind_of_change_is_made():
    def example(X, lam):
        total = np.abs(X[1:]).sum(axis=0)
        if lam > 2:
            total -= lam
        return total

    sources = [source for source, _ in mutants(example, thorough=True)]
    for changed in (
        *("total += lam", "total -= -lam", "total -= abs(lam)", "total -= X", "= X[1:].sum"),
        *("axis=1", ".sum()", ".mean(", "X[:]", "X[2:]", "lam >= 2", "lam > 3"),
        *("if True:", "if False:", "    pass\n    return total"),
    ):
        assert any(changed in source for source in sources), changed
