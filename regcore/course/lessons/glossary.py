"""Finding the glossary's terms in a text."""

import re
from collections.abc import Iterable

from regcore.course.lessons import GLOSSARY
from regcore.course.lessons.notebook_files import read

# In the lessons these are also everyday words, or have a second meaning.
_AMBIGUOUS = {
    *("bias", "biases", "corner", "example", "margin", "mode", "rank", "score", "signal"),
    *("subject", "parameter", "variance", "noise", "weight", "feature", "target"),
}


def glossary_terms() -> set[str]:
    """Those that have only one meaning."""
    entries = "\n".join(cell.source for cell in read(GLOSSARY).cells)
    return set(re.findall(r"(?m)^\*\*([^*]+)\*\*", entries)) - _AMBIGUOUS


def pattern_of(terms: Iterable[str]) -> re.Pattern[str]:
    """It finds a term in any case, and in the plural. Longer terms win over their parts."""
    longest_first = sorted(terms, key=len, reverse=True)
    return re.compile(rf"(?<![\w-])({'|'.join(map(re.escape, longest_first))})s?(?![\w-])", re.I)
