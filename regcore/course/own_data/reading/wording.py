"""Users' names and values, as they are compared and as notes quote them."""

import unicodedata
from collections.abc import Iterable, Sequence


def tidy(text: str) -> str:
    """One spelling for texts that look the same: composed accents, single plain spaces."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def quoted(text: str) -> str:
    return f"'{text}'" if len(text) <= 60 else f"'{text[:59]}…'"


def listed(items: Iterable[object], most: int = 5) -> str:
    words = [str(item) for item in items]
    if len(words) > most:
        words[most:] = [f"{len(words) - most:,} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def rows_named(numbers: Iterable[int]) -> str:
    """'row 4' or '3 rows (4, 7 and 9)', numbered as an editor or a spreadsheet shows them."""
    rows = list(numbers)
    return f"row {rows[0]}" if len(rows) == 1 else f"{len(rows):,} rows ({listed(rows)})"


def label(value: object) -> str:
    """One text for 1, 1.0 and "1"."""
    return f"{value:z.15g}" if isinstance(value, float) else tidy(str(value))


def matching(typed: object, names: Sequence[str]) -> list[str]:
    """Letter case counts only where it tells two names apart."""
    text = label(typed)
    return [text] if text in names else [n for n in names if n.casefold() == text.casefold()]


def find(typed: object, names: Sequence[str], kind: str, advice: str = "") -> str:
    found = matching(typed, names)
    if len(found) != 1:
        problem = f"{'More than one' if found else 'No'} {kind} is called {quoted(label(typed))}"
        choices = listed(map(quoted, found or names), 30)
        raise ValueError(f"{problem}. Choose among {choices}. {advice}".strip())
    return found[0]
