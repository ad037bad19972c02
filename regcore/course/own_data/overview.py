"""The table as it was read, with a control for each choice, as data for browser/panel.js.

Every option of a menu, every checkbox and every answer carries the changes that it stands for.
"""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any

import numpy as np

from regcore.course.own_data.reading import targets
from regcore.course.own_data.reading.choices import ROLES, Ambiguity, Change
from regcore.course.own_data.reading.reading import Reading, Variable
from regcore.course.own_data.reading.sheets import File
from regcore.course.own_data.reading.table import Table

Part = dict[str, Any]
_END_ROWS = 3
_LEFT_OUT_ROWS = 12
_LONGEST_CELL = 40
_MOST_QUESTIONS = 5
_MOST_VALUES = 30
_NO_TIME = "none"
_FILE_ORDER = "as in the file"
_serials = count()


def overview(
    file: File, reading: Reading, table: Table | None, questions: Sequence[Ambiguity]
) -> Part:
    menus = [
        _sheets(file, reading),
        _targets(file, reading),
        _classes(reading),
        _time_order(reading),
    ]
    copies = table.copies if table else reading.choices.copies
    checks = []
    if copies is not None:
        checks.append(_check("Keep equal rows on one side of a split", copies, "copies"))
    return {
        "serial": next(_serials),  # so that the panel is redrawn after a click that changed nothing
        "title": f"{file.name} as it was read",
        "menus": [menu for menu in menus if len(menu["options"]) > 1],
        "questions": [
            {"words": question.words, "options": _options(question.answers)}
            for question in questions[:_MOST_QUESTIONS]
        ],
        "rows": _rows(reading),
        "columns": [_column(variable) for variable in reading.variables],
        "checks": checks,
        "notes": table.notes if table else reading.notes_on_rows(),
    }


def _options(changes: Mapping[str, Sequence[Change]]) -> list[Part]:
    return [{"label": label, "changes": change} for label, change in changes.items()]


def _menu(name: str, changes: Mapping[str, Sequence[Change]], chosen: object) -> Part:
    return {"name": name, "options": _options(changes), "chosen": chosen}


def _check(label: str, on: bool, *keys: object) -> Part:
    return {"label": label, "on": on, "keys": keys}


def _sheets(file: File, reading: Reading) -> Part:
    return _menu("sheet", {name: [("sheet", name)] for name in file.headers}, reading.sheet.name)


def _targets(file: File, reading: Reading) -> Part:
    changes = {name: [("target", name)] for name in reading.sheet.columns}
    for sheet, names in file.headers.items():
        if sheet != reading.sheet.name:
            changes |= {f"{n} (in {sheet})": [("sheet", sheet), ("target", n)] for n in names}
    return _menu("target", changes, reading.choices.target)


def _classes(reading: Reading) -> Part:
    changes: dict[str, list[Change]] = {}
    if reading.target and reading.target.values.labels is None:
        changes["its value"] = [("positive", None)]
    for label in targets.classes(reading.target.values) if reading.target else []:
        changes[f"{label} against the rest"] = [("positive", label)]
    positive = reading.choices.positive
    return _menu("predict", changes, f"{positive} against the rest" if positive else "its value")


def _time_order(reading: Reading) -> Part:
    if not reading.target:
        return _menu("time order", {}, None)
    changes: dict[str, list[Change]] = {_NO_TIME: [("time", False)], _FILE_ORDER: [("time", True)]}
    chosen = _NO_TIME
    if reading.timeline:
        names = reading.timeline.names
        chosen = f"by {', '.join(names)}" if names else _FILE_ORDER
        changes.setdefault(chosen, [("time", names)])
    for variable in reading.variables:
        if variable.column.holds != "words" and variable is not reading.target:
            changes[f"by {variable.name}"] = [("time", variable.name)]
    return _menu("time order", changes, chosen)


def _rows(reading: Reading) -> list[Part]:
    """The first and last rows in use, and some of those left out."""
    grid = reading.sheet.grid
    used = reading.rows[reading.used].tolist()
    no_target = reading.rows[~reading.used].tolist()
    # A row that the user has put back stays in view, so that they can undo it.
    movable = sorted({*reading.left_out, *reading.sheet.summaries.reasons} - set(no_target))
    shown = {*used[:_END_ROWS], *used[-_END_ROWS:], *movable[-_LEFT_OUT_ROWS:], *no_target[:2]}
    rows = []
    for place in sorted(shown):
        number = grid.numbers[place]
        cells = grid.row(place)
        use = _check(str(number), place not in reading.left_out, "keep_rows", number)
        rows.append(
            {
                "use": use | {"fixed": place in no_target},
                "why": reading.left_out.get(place, ""),
                "after_gap": place > 0 and place - 1 not in shown,
                "cells": [_short(cells[variable.column.place]) for variable in reading.variables],
            }
        )
    return rows


def _short(cell: str) -> str:
    return cell if len(cell) <= _LONGEST_CELL else f"{cell[: _LONGEST_CELL - 1]}…"


def _column(variable: Variable) -> Part:
    name = variable.name
    values = variable.values
    roles: dict[str, list[Change]] = {role: [("roles", name, role)] for role in ROLES}
    if variable.role == "target":
        roles = {role: [("target", None), *changes] for role, changes in roles.items()}
    roles["target"] = [("target", name)]
    checks = [
        _check(f"{_short(text)} means missing", gone, "missing", name, text)
        for text, gone in list(values.missing.items())[:_MOST_VALUES]
    ]
    if values.spellings:
        same = " = ".join(map(_short, values.spellings))
        checks.append(_check(same, values.merged, "merge_spellings", name))
    # A code for "missing" is a common value, or an extreme one.
    levels, counts = np.unique(values.present, return_counts=True)
    likely = {*levels[:2], *levels[-2:], *levels[np.argsort(-counts, kind="stable")[:_MOST_VALUES]]}
    others = [text for text in map(values.label, sorted(likely)) if text not in values.missing]
    if variable.role == "ignored":
        others = []
    return {
        "name": name,
        "role": _menu(f"role of {name}", roles, variable.role),
        "about": variable.why if variable.role in ("ignored", "subject") else _range(variable),
        "checks": checks,
        "others": _menu(
            f"missing value of {name}", {t: [("missing", name, t, True)] for t in others}, None
        ),
    }


def _range(variable: Variable) -> str:
    values = variable.values
    present = variable.values.present
    parts = [f"{len(np.unique(present)):,} different"]
    if values.labels is None and len(present):
        parts = [f"{present.min():.7g} to {present.max():.7g}".replace("-", "−")]
    gaps = len(values.numbers) - len(present) - sum(map(len, values.words.values()))
    if gaps:
        parts.append(f"{gaps:,} missing")
    return ", ".join(parts)
