"""Find the table among a file's rows: which is the header, and which are data."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice, pairwise
from statistics import median, mode

from regcore.course.own_data.limits import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, too_large
from regcore.course.own_data.reading.numbers import NO_NUMBER, is_number
from regcore.course.own_data.reading.wording import rows_named, tidy

Row = tuple[int, list[str]]  # its number in the file, and its cells without their padding
SAMPLE_ROWS = 200
_BLOCK = 1_000


@dataclass(frozen=True)
class Grid:
    header: list[str]
    numbers: list[int]  # of the rows, in the file
    short: set[int]  # the places of rows that lack cells
    blocks: list[list[str]]  # each column's cells joined by NUL, in a sixth of the memory

    def cells(self, column: int) -> list[str]:
        return "\0".join(block[column] for block in self.blocks).split("\0")

    def row(self, place: int) -> list[str]:
        return [column.split("\0")[place % _BLOCK] for column in self.blocks[place // _BLOCK]]


def find_table(rows: Iterator[Row], separator: str | None, notes: list[str]) -> Grid:
    rows = (row for row in rows if any(row[1]))
    sample = list(islice(rows, SAMPLE_ROWS))
    if not sample:
        raise ValueError("it is empty. Save the table again.")
    split = [row for row in sample if _filled(row[1]) > 1]
    if not split:
        advice = "Separate the columns with commas, semicolons, tabs or spaces."
        if separator is None:
            advice = "Choose a sheet that has one column for each feature and one for the target."
        raise ValueError(f"it has only one column, so it is not a table. {advice}")
    if max(len(cells) for _, cells in split) > MAX_COLUMNS:
        raise too_large(f"{MAX_COLUMNS:,} columns")
    width = mode(len(cells) for _, cells in reversed(split))
    typical = [cells for _, cells in split if len(cells) == width]
    typical = typical[len(typical) // 3 :]  # clear of titles and the header
    numeric = [j for j, column in enumerate(zip(*typical, strict=True)) if _numeric(column)]

    start, header = _header(split, typical, numeric)
    above = [number for number, _ in sample if number < start]
    if above:
        notes.append(f"Left out {rows_named(above)} above the table.")
    if header is None:
        notes.append("Found no header, so the columns are called 'column 1', 'column 2' and so on.")
        names = [f"column {j + 1}" for j in range(width)]
    else:
        names = _fitted(header, typical, separator, notes)
    body = chain((row for row in sample if row[0] >= start + (header is not None)), rows)
    data = _data(body, header, len(names), numeric, notes)
    return _packed(data, [tidy(name) for name in names], fewest=min(width, len(names)))


def _filled(cells: list[str]) -> int:
    return len(cells) - cells.count("")


def _is_word(cell: str) -> bool:
    return cell not in NO_NUMBER and not is_number(cell)


def _numeric(column: tuple[str, ...]) -> bool:
    return sum(map(is_number, column)) > sum(map(_is_word, column))


def _header(
    rows: list[Row], typical: list[list[str]], numeric: list[int]
) -> tuple[int, list[str] | None]:
    """The number of the row where the table starts, and that row if it holds names."""
    usual = median(map(_filled, typical))
    rows = [row for row in rows if _filled(row[1]) > usual / 2]

    def over_numbers(cells: list[str]) -> list[str]:
        if len(cells) == len(typical[0]) - 1 and typical[0][-1]:
            cells = ["", *cells]
        return [cells[j] for j in numeric if j < len(cells) and cells[j] not in NO_NUMBER]

    def wordiness(row: Row) -> tuple[int, bool, int]:
        cells = over_numbers(row[1])
        words = len(set(filter(_is_word, cells))) - sum(map(is_number, cells))
        return words, len(row[1]) == len(typical[0]), len(set(row[1]))

    def is_data(row: Row) -> bool:
        cells = over_numbers(row[1])
        return bool(cells) and all(map(is_number, cells)) and len(row[1]) >= len(typical[0])

    number, first = rows[0]
    if not numeric:  # among words, a header shows by not turning up again in its own column
        number, first = next(row for row in rows if _filled(row[1]) >= usual - 1)
        others = [cells for cells in typical if cells != first]
        again = sum(
            any(cells[j : j + 1] == [name] for cells in others) for j, name in enumerate(first)
        )
        return number, None if again > len(first) / 2 else first
    end = next((i for i, row in enumerate(rows) if is_data(row)), 1)
    if end:
        # Group names above the header and units below it repeat themselves, or leave gaps.
        best = max(map(wordiness, rows[:end]))
        tied = [row for row in rows[:end] if wordiness(row) == best]
        return _start_of_the_last_run(tied)
    return number, first if _are_numbered_names(over_numbers(first)) else None


def _start_of_the_last_run(rows: list[Row]) -> Row:
    """A run is a sequence of rows that are adjacent in the file."""
    start = rows[0]
    for earlier, later in pairwise(rows):
        if later[0] > earlier[0] + 1:
            start = later
    return start


def _are_numbered_names(cells: list[str]) -> bool:
    """Names can be numbers too: years, or the 0, 1, 2 of a saved array."""
    if not all(map(str.isdecimal, cells)):
        return False
    numbers = [int(cell) for cell in cells]
    if len(numbers) > 2 and numbers == list(range(len(numbers))):
        return True
    rising = len(numbers) > 1 and all(a < b for a, b in pairwise(numbers))
    return rising and numbers[0] > 1800 and numbers[-1] < 2200


def _fitted(
    header: list[str], typical: list[list[str]], separator: str | None, notes: list[str]
) -> list[str]:
    """The header, with a name for each cell of a typical row."""
    width = max(j + 1 for cells in typical for j, cell in enumerate(cells) if cell)
    if len(header) == width - 1 and _are_row_names([cells[0] for cells in typical], separator):
        notes.append("The header is one name short, so the first column was taken for row names.")
        return ["", *header]
    if len(header) < width or (separator == " " and len(header) > width):
        raise ValueError(
            f"the header has {len(header)} names, but most rows have {width} cells. Give each "
            "column one name, and put quotes around any name or value that holds the separator."
        )
    return header


def _are_row_names(labels: list[str], separator: str | None) -> bool:
    """R writes row names with no heading. But an unquoted 12,5 also gives a row one more cell."""
    if all(map(str.isdecimal, labels)):
        steps = {int(b) - int(a) for a, b in pairwise(labels)}
        return steps == {1} or (separator != "," and len(set(labels)) == len(labels))
    return len(set(labels)) == len(labels) and all(map(_is_word, labels))


def _data(
    body: Iterator[Row],
    header: list[str] | None,
    most: int,
    numeric: list[int],
    notes: list[str],
) -> Iterator[Row]:
    """The rows that hold data, each with at most `most` filled cells."""
    skipped = defaultdict(list)
    last_data = 0
    remarks = 0  # since the last row of data
    second_header = 0
    for count, (number, cells) in enumerate(body, 1):
        if count > MAX_ROWS:
            raise too_large(f"{MAX_ROWS:,} rows")
        if count * most > MAX_CELLS:
            raise too_large(f"{MAX_CELLS:,} cells")
        if cells == header:
            skipped["a repeat of the header"].append(number)
            remarks += 1
        elif _is_remark(cells, numeric, is_first=count == 1):
            skipped["words where the data have numbers"].append(number)
            names = {cell for cell in cells if _is_word(cell)}
            remarks += 1
            after_an_empty_row = last_data and number > last_data + remarks
            if after_an_empty_row and len(names) == _filled(cells) > 1:
                second_header = number
        elif second_header:
            raise ValueError(
                f"row {second_header} looks like the header of a second table. "
                "Keep one table in the file or sheet, with nothing above its header."
            )
        elif any(cells[most:]):
            raise ValueError(
                f"row {number} has {len(cells)} cells, but the table has {most} columns. "
                "Correct the row, or put quotes around any value that holds the separator."
            )
        else:
            last_data = number
            remarks = 0
            yield number, cells
    notes += [f"Left out {rows_named(numbers)}: {why}." for why, numbers in skipped.items()]


def _is_remark(cells: list[str], numeric: list[int], *, is_first: bool) -> bool:
    """A footnote, a heading or a row of units."""
    if any(is_number(cells[j]) for j in numeric if j < len(cells)):
        return False
    words = sum(_is_word(cells[j]) for j in numeric if j < len(cells))
    may_be_units = is_first and words == 1
    return words > 1 or (len(numeric) > 1 and (may_be_units or _filled(cells) == 1))


def _packed(rows: Iterator[Row], header: list[str], fewest: int) -> Grid:
    grid = Grid(header, [], set(), [])
    width = len(header)
    for block in iter(lambda: list(islice(rows, _BLOCK)), []):
        for number, cells in block:
            if len(cells) < fewest:
                grid.short.add(len(grid.numbers))
            grid.numbers.append(number)
            cells[width:] = [""] * (width - len(cells))
        padded = (cells for _, cells in block)
        grid.blocks.append(list(map("\0".join, zip(*padded, strict=True))))
    if not grid.numbers:
        raise ValueError("it has no rows of data. Put one example in each row below the header.")
    return grid
