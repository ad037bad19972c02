"""The playground's files, in the format of LIBSVM's svm-toy: `label 1:x 2:y`, a point a line."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

LABELS = (1, 2, 3)
MAX_POINTS = 500
MAX_BYTES = 100_000


class Point(NamedTuple):
    """In the unit square, with y pointing down."""

    label: int
    x: float
    y: float


def encoded(points: Sequence[Point]) -> bytes:
    return "".join(f"{p.label} 1:{_decimal(p.x)} 2:{_decimal(p.y)}\n" for p in points).encode()


def for_link(points: Sequence[Point]) -> str:
    return ",".join(f"{p.label}:{p.x}:{p.y}" for p in points) or "none"


def from_link(text: str) -> tuple[Point, ...]:
    triples = [] if text == "none" else [point.split(":") for point in text.split(",")]
    if len(triples) > MAX_POINTS:
        raise ValueError(f"the board holds at most {MAX_POINTS} points")
    return tuple(_point(label, f"1:{x}", f"2:{y}") for label, x, y in triples)


def read(path: Path) -> tuple[Point, ...]:
    """All the points, or a `ValueError` that names the first bad line."""
    if path.stat().st_size > MAX_BYTES:
        raise ValueError(f"it is larger than {MAX_BYTES // 1000} kB")
    if not path.is_file():
        raise ValueError("it is not a file")
    points: list[Point] = []
    lines = path.read_text(encoding="utf-8-sig", errors="replace").split("\n")
    for number, line in enumerate(lines, 1):
        fields = line.partition("#")[0].split()
        if fields:
            try:
                if len(points) == MAX_POINTS:
                    raise ValueError(f"the board holds at most {MAX_POINTS} points")
                points.append(_point(*fields))
            except ValueError as error:
                raise ValueError(f"line {number}: {error}") from None
    if not points:
        raise ValueError("it holds no points")
    return tuple(points)


def _point(label: str, *features: str) -> Point:
    if "\ufffd" in label or "\0" in label:
        raise ValueError("this is not plain text; save the file as UTF-8")
    if _number(label) not in LABELS:
        raise ValueError(f"the class must be 1, 2 or 3, not {_quoted(label)}")
    values: dict[str, float] = {}
    for feature in features:
        index, colon, value = feature.partition(":")
        if not colon or index not in ("1", "2"):
            raise ValueError(f"expected 1:x or 2:y, not {_quoted(feature)}")
        if index in values:
            raise ValueError(f"feature {index} appears twice")
        values[index] = _number(value)
        if not 0 <= values[index] <= 1:
            raise ValueError(f"feature {index} must be a number from 0 to 1, not {_quoted(value)}")
    return Point(int(_number(label)), values.get("1", 0.0), values.get("2", 0.0))


def _number(text: str) -> float:
    """NaN, which passes no check, if it is not a number."""
    try:
        return float(text)
    except ValueError:
        return np.nan


def _quoted(text: str) -> str:
    return repr(text if len(text) <= 20 else f"{text[:20]}…")


def _decimal(value: float) -> str:
    """Six places as in svm-toy, or as many more as it takes to read back the same number."""
    return np.format_float_positional(value, min_digits=6)
