"""A shipped plan uses no term, symbol or figure that it leaves out, or does not say it assumes."""

import re
from functools import cache

import pytest

from regcore.course.lectures.plan import SHIPPED, read_plan
from regcore.course.lectures.sections import sections_of
from regcore.course.lessons import GLOSSARY, find_lesson
from regcore.course.lessons.notebook_files import read
from regcore.course.site import terms
from regcore.course.site.pages import ASKED
from tests.course.catalogue import LESSONS

ENTRIES = "\n".join(cell.source for cell in read(GLOSSARY).cells)
TERM = terms.pattern_of(set(re.findall(r"(?m)^\*\*([^*]+)\*\*", ENTRIES)) - terms.AMBIGUOUS)
SYMBOL = re.compile(
    r"\\(alpha|beta|gamma|eta|theta|kappa|lambda|mu|xi|rho|sigma|tau|phi|Phi|varepsilon|nabla)(?![a-z])"
    r"|(X_c)"
)
each_plan = pytest.mark.parametrize("name", sorted(SHIPPED.keys() - {"everything"}))


def prose(section):
    return "\n".join(cell.source for _, cell in section.cells if cell.cell_type == "markdown")


def terms_in(text):
    return {match[1].lower() for match in TERM.finditer(re.sub(r"\$[^$]*\$|\]\(.*?\)", "", text))}


def symbols_in(text):
    return {greek or other for greek, other in SYMBOL.findall(text)}


def introduced_by(lesson, section):
    """Terms in bold or italics, and symbols that it names or that the course first uses here."""
    text = prose(section)
    marked = (TERM.fullmatch(words) for _, words in re.findall(r"(\*\*?)([^*]+)\1", text))
    said = re.findall(r'"(\w+)"', text.replace('"epsilon"', '"varepsilon"'))
    first = (symbol for symbol, home in HOMES.items() if home == (lesson, section.heading))
    return {*(match[1].lower() for match in marked if match), *said, *first}


SECTIONS = [(x.number, section) for x in LESSONS for section in sections_of(read(x.path))]
HOMES = {
    s: (n, section.heading) for n, section in SECTIONS[::-1] for s in symbols_in(prose(section))
}


@each_plan
def test_every_term_and_symbol_is_introduced_before_it_is_used(name):
    assumed = re.findall(r"# It assumes (.*)", SHIPPED[name].read_text(encoding="utf-8"))
    known = set()
    missing = {}
    for lesson, section in SECTIONS:
        if lesson in "".join(assumed):
            known |= introduced_by(lesson, section)
    for part in read_plan(name).parts:
        for section in part.sections:
            known |= introduced_by(part.lesson, section)
            names = (ASKED.search(cell.source) for _, cell in section.cells)
            asked = [find_lesson(part.lesson).questions[found[1]] for found in names if found]
            text = " ".join([prose(section), *(question.saved_html() for question in asked)])
            if unknown := (terms_in(text) | symbols_in(text)) - known:
                missing[part.lesson, section.heading] = unknown
                known |= unknown
    assert not missing, str(missing)


@cache
def presets(lesson, figure):
    return lesson.explorers[figure]().presets


def presets_of(lesson, figures):
    return {name for f in figures if f in lesson.explorers for name in presets(lesson, f)}


@each_plan
def test_every_figure_and_preset_that_the_text_names_is_in_the_plan(name):
    shown = set()
    missing = []
    for part in read_plan(name).parts:
        lesson = find_lesson(part.lesson)
        for section in part.sections:
            code = " ".join(cell.source for _, cell in section.cells)
            shown |= presets_of(lesson, re.findall(r"explore\.(\w+)\(", code))
            named = set(re.findall(r"\*\*(.+?)\*\*", prose(section)))
            named = {words for words in named if not TERM.fullmatch(words)}
            missing += named & presets_of(lesson, lesson.explorers) - shown
            if "explore." not in code and re.search(r"\bfigure\b", prose(section)):
                missing.append(section.heading)
    assert missing == []


def test_linear_models_has_the_path_the_diamond_and_the_laplace_prior():
    sections = [section for part in read_plan("linear-models").parts for section in part.sections]
    code = " ".join(cell.source for section in sections for _, cell in section.cells)
    assert {"two_paths", "diamond_and_disc", "two_priors"} <= set(re.findall(r"\w+", code))
