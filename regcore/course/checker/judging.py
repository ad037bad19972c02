"""From an attempt to a verdict: the most specific thing that can be said about it."""

import inspect
from collections.abc import Sequence
from dataclasses import dataclass

from regcore.course.checker import slips
from regcore.course.checker.cases import Case, cases_of
from regcore.course.checker.evidence import comparison, inputs
from regcore.course.checker.exercise import Exercise, Function
from regcore.course.checker.ready_made import THE_LESSON
from regcore.course.checker.trials import Trial, run, same
from regcore.course.checker.verdict import NOT_ATTEMPTED, RIGHT, WRONG, Verdict
from regcore.course.failures import explain


@dataclass(frozen=True, eq=False)
class _Marked:
    """The attempt and the solution on one input. `objection` is the rule that was broken."""

    trial: Trial
    expected: Trial
    passed: bool
    objection: str


def judge(attempt: Function, exercise: Exercise, seed: int | None = None) -> Verdict:
    name = getattr(attempt, "__name__", "your_function")
    problem = _cannot_be_called(attempt, exercise)
    if problem:
        return Verdict(WRONG, problem, "", exercise, name)
    cases = cases_of(exercise, seed)
    marks = _mark_all(attempt, exercise.solution, exercise, cases)
    if all(isinstance(mark.trial.error, NotImplementedError) for mark in marks):
        advice = "Put your code in place of `raise NotImplementedError`, and try again."
        return Verdict(NOT_ATTEMPTED, advice, "", exercise, name)
    remark = ""
    if not _all_passed(marks):
        remark, marks = _other_convention(attempt, exercise, cases) or ("", marks)
    message, evidence = _diagnose(marks, exercise, len(cases))
    borrowed = slips.borrowed_names(attempt)
    if message and borrowed:
        message += f" It also reads `{'`, `'.join(borrowed)}` from the notebook, not its arguments."
    called = [call for mark in marks for call in mark.trial.ready_made]
    if called:
        told = f" Your function calls {called[0]}, which does the task for you. Write it yourself."
        if called[0].endswith(THE_LESSON):
            told += " If you did write that function, give it another name."
        if message or not exercise.ready_made_passes:
            message += told
        else:
            remark += told
    warned = dict.fromkeys(warning for mark in marks for warning in mark.trial.warned)
    evidence = "\n".join([evidence, *warned]).strip()
    if message:
        return Verdict(WRONG, message.strip(), evidence, exercise, name)
    praise = f"It passed on all {len(marks)} inputs. {remark.strip()}".strip()
    return Verdict(RIGHT, praise, evidence, exercise, name)


def _cannot_be_called(attempt: Function, exercise: Exercise) -> str:
    if not callable(attempt):
        return "Give `check` the function itself: its name, with no brackets after it."
    try:
        inspect.signature(attempt).bind(*exercise.parameters)
    except TypeError:
        return f"Your function must take the arguments `({', '.join(exercise.parameters)})`."
    except ValueError:  # a built-in with no signature; calling it will tell
        pass
    return ""


def _mark_all(
    attempt: Function, solution: Function, exercise: Exercise, cases: Sequence[Case]
) -> list[_Marked]:
    """Every written input, and the generated ones until something fails."""
    marks: list[_Marked] = []
    for case in cases:
        if case.written or _all_passed(marks):
            marks.append(_mark(attempt, solution, exercise, case))
    return marks


def _all_passed(marks: Sequence[_Marked]) -> bool:
    return all(mark.passed for mark in marks)


def _mark(attempt: Function, solution: Function, exercise: Exercise, case: Case) -> _Marked:
    expected = run(solution, exercise, case)
    if expected.parts is None:
        problem = f"the exercise's own solution does not return {list(exercise.returns)}"
        raise ValueError(f"{problem} on {case.label}") from expected.error
    # Watching calls is slow, and the written inputs are enough to show them.
    trial = run(attempt, exercise, case, watched=case.written)
    equal = same(trial.parts, expected.parts, exercise.tolerance)
    objection = "" if equal else _objection(trial, expected, exercise)
    return _Marked(trial, expected, objection == "" and not trial.changed, objection or "")


def _objection(trial: Trial, expected: Trial, exercise: Exercise) -> str | None:
    """What the exercise's own rule says, or None if there is no rule or it cannot be asked."""
    right = expected.parts or []
    if not exercise.objection or not trial.parts or slips.wrong_form(trial, right, exercise):
        return None
    if [part.dtype.kind for part in trial.parts] != [part.dtype.kind for part in right]:
        return None
    answer = [part[()] for part in trial.parts]
    return exercise.objection(answer if len(answer) > 1 else answer[0], *trial.case.arguments)


def _other_convention(
    attempt: Function, exercise: Exercise, cases: Sequence[Case]
) -> tuple[str, list[_Marked]] | None:
    """The remark on a convention that the attempt follows on every input, with its marks."""
    for remark, solution in exercise.also_right.items():
        marks = _mark_all(attempt, solution, exercise, cases)
        if _all_passed(marks):
            return remark, marks
    return None


def _named_mistake(marks: Sequence[_Marked], exercise: Exercise) -> str:
    """The diagnosis of a mistake that gives the attempt's results, or "" if none does.

    The written inputs decide if they can. On an unusual generated one, two ways of making the same
    mistake may differ.
    """
    written = [mark for mark in marks if mark.trial.case.written]
    trials = [mark.trial for mark in (marks if _all_passed(written) else written)]
    if any(trial.changed for trial in trials):
        return ""
    for diagnosis, mistake in exercise.mistakes.items():
        if _makes(mistake, trials, exercise):
            return diagnosis
    return ""


def _makes(mistake: Function, trials: Sequence[Trial], exercise: Exercise) -> bool:
    """Where a mistake overflows or divides by 0, each way of making it breaks down differently."""
    shown = False
    for trial in trials:
        made = run(mistake, exercise, trial.case)
        if same(trial.parts, made.parts, exercise.tolerance):
            right = run(exercise.solution, exercise, trial.case)
            shown = shown or not same(made.parts, right.parts, exercise.tolerance)
        elif not (made.broke_down and trial.broke_down):
            return False
    return shown


def _diagnose(marks: Sequence[_Marked], exercise: Exercise, count: int) -> tuple[str, str]:
    """What is wrong, and the evidence for it. Both are empty if nothing is."""
    failed = [mark for mark in marks if not mark.passed]
    if not failed:
        return "", ""
    smallest = failed[0]
    evidence = comparison(smallest.trial, smallest.expected, exercise)
    diagnosis = _named_mistake(marks, exercise)
    if diagnosis:
        return diagnosis, evidence
    for trial in (mark.trial for mark in failed):
        if trial.error:
            evidence = f"{explain(trial.error)}\n\n{inputs(trial.case, exercise)}"
            message = f"Your code raised an error on {trial.case.label}."
            if isinstance(trial.error, NameError) and trial.error.name in ("np", "regcore"):
                message = f"Run the lesson's first code cell, which imports `{trial.error.name}`."
            return message, evidence
    for trial in (mark.trial for mark in failed):
        if trial.changed:
            cause = "Operators such as `-=`, and assigning to an entry, alter the caller's array."
            return f"Your function changed `{trial.changed[0]}` in place. {cause} Use a copy.", ""
    # A wrong number on a small input says more than the NaN that it grows into on a larger one.
    for mark in failed:
        if mark is not smallest and mark.trial.broke_down:
            continue
        problem = slips.wrong_form(mark.trial, mark.expected.parts or [], exercise)
        if problem:
            return problem, comparison(mark.trial, mark.expected, exercise)
    trials = [mark.trial for mark in marks]
    expected = [mark.expected for mark in marks]
    problem = slips.wrong_factor(trials, expected, exercise)
    if problem:
        return problem, evidence
    passed = len(marks) - len(failed)
    out_of = f" of {count}" if len(marks) == count else ""
    noun = "inputs" if passed > 1 or out_of else "input"
    score = f"It passes on {passed}{out_of} {noun}, but not" if passed else "It is wrong"
    advice = smallest.objection or slips.near_miss(trials, expected, exercise)
    return f"{score} on {smallest.trial.case.label}. {advice}".strip(), evidence
