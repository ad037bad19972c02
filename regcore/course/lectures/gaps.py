"""The terms, symbols and figures that a plan uses, but has left out."""

import re
from collections.abc import Iterator
from functools import cache

from regcore.course.lectures.plan import ASSUMES, Part, Plan
from regcore.course.lessons import all_lessons
from regcore.course.lessons.glossary import glossary_terms, pattern_of
from regcore.course.outline import read_outline
from regcore.course.outline.blocks import FigureBlock, Prose, QuestionBlock
from regcore.course.outline.sections import Section

_GREEK = "alpha|beta|gamma|eta|theta|kappa|lambda|mu|xi|rho|sigma|tau|phi|Phi|varepsilon|nabla"
_SYMBOL = re.compile(rf"\\(?:{_GREEK})(?![a-z])|X_c")
_NOT_PROSE = re.compile(r"`[^`]*`|<code>.*?</code>|\$\$[^$]*\$\$|\$[^$]*\$|\]\(.*?\)")
_EMPHASIS = re.compile(r"(\*\*?)([^*]+)\1")


def gaps_in(plan: Plan) -> list[str]:
    """A line for each section that has a gap, and then what to do."""
    gaps = [*_missing_terms(plan), *_missing_figures(plan)]
    if gaps:
        gaps.insert(0, f"{plan.path.name} uses some things that it has left out:")
        gaps.append(f'Add their sections, or a line such as "{ASSUMES} lessons 01 and 02."')
    return gaps


def _missing_terms(plan: Plan) -> Iterator[str]:
    definitions = _course_definitions()
    known = set[str]()
    for (lesson, _), defined in definitions.items():
        if lesson in plan.assumed:
            known |= defined
    for part in plan.parts:
        if part.whole:  # nothing of it is left out, and its goals name its terms early
            known |= _defined_in(Section("", part.outline.blocks))
    for part in plan.parts:
        for section in part.sections:
            known |= _defined_in(section)
            known |= definitions.get((part.lesson, section.heading), set())
            text = f"{_prose(section)}\n{_questions(section)}"
            if missing := (_terms_in(text) | set(_SYMBOL.findall(text))) - known:
                yield f"{_where(part, section)} needs {', '.join(sorted(missing))}"
                known |= missing


def _missing_figures(plan: Plan) -> Iterator[str]:
    """A text names a figure by one of its presets, or calls it "the figure"."""
    shown = set[str]()
    for part in plan.parts:
        in_lesson = [block for block in part.outline.code if isinstance(block, FigureBlock)]
        for section in part.sections:
            figures = [block for block in section.blocks if isinstance(block, FigureBlock)]
            shown |= {preset for figure in figures for preset in figure.presets}
            prose = "" if part.whole else _prose(section)
            for words in dict.fromkeys(re.findall(r"\*\*(.+?)\*\*", prose)):
                owners = [figure for figure in in_lesson if words in figure.presets]
                if owners and words not in shown and not _term_pattern().fullmatch(words):
                    figure = f'the figure under "{owners[0].heading}"'
                    yield f'{_where(part, section)} needs {figure}, for its preset "{words}"'
            if not figures and re.search(r"\b(the|last|previous) figure\b", prose, re.I):
                yield f"{_where(part, section)} speaks of a figure in another section"


@cache
def _course_definitions() -> dict[tuple[str, str], set[str]]:
    """By lesson and heading. A symbol also counts as defined where the course first uses it."""
    definitions = {}
    symbols = set[str]()
    for lesson in all_lessons():
        for section in read_outline(lesson.path).sections:
            new_symbols = set(_SYMBOL.findall(_prose(section))) - symbols
            definitions[lesson.number, section.heading] = _defined_in(section) | new_symbols
            symbols |= new_symbols
    return definitions


def _defined_in(section: Section) -> set[str]:
    """Terms in bold or italics, and symbols that are spelled out, as in ("tau")."""
    text = _prose(section)
    marked = (_term_pattern().fullmatch(words) for _, words in _EMPHASIS.findall(text))
    spelled = re.findall(r'"(\w+)"', text.replace('"epsilon"', '"varepsilon"'))
    return {match[1].lower() for match in marked if match} | {f"\\{name}" for name in spelled}


def _terms_in(text: str) -> set[str]:
    words = _NOT_PROSE.sub("", text)
    return {match[1].lower() for match in _term_pattern().finditer(words)}


@cache
def _term_pattern() -> re.Pattern[str]:
    return pattern_of(glossary_terms())


def _prose(section: Section) -> str:
    return "\n".join(block.cell.source for block in section.blocks if isinstance(block, Prose))


def _questions(section: Section) -> str:
    """With their choices and reasons, as the notebook has saved them."""
    asking = (block for block in section.blocks if isinstance(block, FigureBlock | QuestionBlock))
    outputs = (output for block in asking for output in block.cell.outputs)
    return "\n".join(output.get("data", {}).get("text/html", "") for output in outputs)


def _where(part: Part, section: Section) -> str:
    return f'  {part.lesson} "{section.heading}"'
