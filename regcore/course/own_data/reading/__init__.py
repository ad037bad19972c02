"""Read a user's file as features and a target, by four rules.

1. Rows with a time are tested on the latest (`timeline`).
2. No value is altered or fitted on a guess (`values` and `codes`).
3. A name alone drops no column (`roles` and `subjects`).
4. Ask only where a wrong guess would flatter the result or change a value. Otherwise take the
   cautious reading, and say so in a note.

`text` and `workbook` give rows of cells, `layout` finds the table among them, and `sheets` holds
the result. `reading` applies the user's `choices` to it, and `table` builds the arrays.
"""

import os
from collections.abc import Mapping, Sequence
from typing import Any

from regcore.course.own_data.reading.choices import Choices
from regcore.course.own_data.reading.reading import Reading
from regcore.course.own_data.reading.sheets import File
from regcore.course.own_data.reading.table import Table, table_of

__all__ = ["read_table"]


def read_table(
    path: str | os.PathLike[str],
    target: str,
    *,
    positive: str | float | None = None,
    sheet: str | None = None,
    roles: Mapping[str, str] = {},
    missing: Mapping[str, Mapping[Any, bool]] = {},
    merge_spellings: Mapping[str, bool] = {},
    keep_rows: Mapping[Any, bool] = {},
    copies: bool | None = None,
    decimal: str | None = None,
    time: str | Sequence[str] | bool | None = None,
    day_first: bool | None = None,
) -> Table:
    """Read a CSV file or a workbook, to predict the column `target` from the others.

    The result's `.notes` list all that was left out, filled in or encoded. If the file can be read
    in more than one way, a ValueError names the argument that settles it.

    positive="setosa"                y is 1 for this class of the target, and 0 for all others
    sheet="2024"                     the sheet of a workbook
    roles={"name": "subject"}        "number", "categories", "subject" or "ignored"
    missing={"age": {0: True}}       whether a value means "missing"
    merge_spellings={"sex": True}    whether "Male" and "male" are one category
    keep_rows={12: False}            whether to use a row, by its number or a summary's label
    copies=False                     whether equal rows are copies, which a split keeps together
    decimal=","                      the decimal mark, where the numbers do not show it
    time=["year", "month"]           what orders the rows; True for the file, False for nothing
    day_first=True                   whether 01/02/2024 is in February, where no date shows it
    """
    choices = Choices(
        target=target,
        positive=positive,
        sheet=sheet,
        roles=roles,
        missing=missing,
        merge_spellings=merge_spellings,
        keep_rows=keep_rows,
        copies=copies,
        decimal=decimal,
        time=time,
        day_first=day_first,
    )
    return table_of(Reading(File.at(path).sheet(choices), choices))
