"""Dates and times of day as people write them, read as numbers of days since 1970."""

import re
from datetime import UTC, date, datetime
from functools import lru_cache

import numpy as np

_MONTHS = "january february march april may june july august september october november december"
_MONTH_NUMBERS = {
    name[:letters]: number
    for number, name in enumerate(_MONTHS.split(), 1)
    for letters in (3, 4, len(name))
}
_ISO = re.compile(r"(\d{4}-\d\d-\d\d|\d{4}-?W\d\d(-?\d)?|(19|20)\d{6})([T ]\d.*)?")
_CLOCK = re.compile(r"(\d\d?)[:.](\d\d)(?:[:.](\d\d(?:\.\d+)?))? ?(?:([ap])\.?m\.?)?", re.I)
_CLOCK_AFTER_A_DATE = re.compile(r",?[ T](?=\d\d?:\d\d)")
_WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? ")
_FIELDS = re.compile(r"([a-z]+|\d+)(?:st|nd|rd|th)?[-/., ]*")
_EPOCH = date(1970, 1, 1)
_SECONDS_A_DAY = 86_400
_LAST_YEAR = 2200  # databases write 9999-12-31 for "no date"


def days(cell: str, *, day_first: bool) -> float:
    """NaN if the cell is no date. `day_first` says how to read 01/02/2024."""
    try:
        if _ISO.fullmatch(cell):
            return _days_of_iso(cell)
        day, *clock = _CLOCK_AFTER_A_DATE.split(cell, maxsplit=1)
        found = _CLOCK.match(clock[0]) if clock else None
        return _days_of_date(day, day_first) + (_hours(found) / 24 if found else 0)
    except (ValueError, OverflowError):
        return np.nan


def hours(cell: str) -> float:
    """A time of day or a duration, such as 9:30 or 18.00.00. NaN if the cell is neither."""
    found = _CLOCK.fullmatch(cell)
    if not found or (":" not in cell and cell.count(".") < 2):
        return np.nan
    return _hours(found)


def _hours(clock: re.Match[str]) -> float:
    hour, minute, second, half = clock.groups("")
    whole = int(hour)
    if half:
        whole = whole % 12 + (12 if half in "pP" else 0)
    return whole + int(minute) / 60 + float(second or 0) / 3600


def _days_of_iso(cell: str) -> float:
    moment = datetime.fromisoformat(cell.removesuffix(" UTC"))
    if moment.year > _LAST_YEAR:
        raise ValueError(cell)
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() / _SECONDS_A_DAY


@lru_cache(maxsize=4096)
def _days_of_date(text: str, day_first: bool) -> int:
    year, month, day = _year_month_day(_WEEKDAY.sub("", text.lower()), day_first)
    if len(year) == 2:
        year = f"{'19' if year >= '69' else '20'}{year}"
    if not (len(year) == 4 and 1500 <= int(year) <= _LAST_YEAR):
        raise ValueError(text)
    return (date(int(year), month, int(day)) - _EPOCH).days


def _year_month_day(text: str, day_first: bool) -> tuple[str, int, str]:
    if len(text) > 30 or _FIELDS.sub("", text):
        raise ValueError(text)
    match _FIELDS.findall(text):
        case [year, "q", quarter] | ["q", quarter, year]:
            return year, 3 * int(quarter) - 2, "1"
        case [year, "m", month]:
            return year, int(month), "1"
        case [year, month, day] if len(year) == 4 and year.isdecimal():
            return year, _MONTH_NUMBERS.get(month) or int(month), day
        case [name, day, year] if name in _MONTH_NUMBERS:
            return year, _MONTH_NUMBERS[name], day
        case [day, name, year] if name in _MONTH_NUMBERS:
            return year, _MONTH_NUMBERS[name], day
        case [day, month, year] if day_first or "." in text:  # nobody writes month.day.year
            return year, int(month), day
        case [month, day, year]:
            return year, int(month), day
        # A spreadsheet writes January 2024 as Jan-24, and the 24th of January as 24-Jan.
        case [name, number] if name in _MONTH_NUMBERS:
            if len(number) == 4 or "-" in text:
                return number, _MONTH_NUMBERS[name], "1"
            return "2000", _MONTH_NUMBERS[name], number
        case [number, name] if name in _MONTH_NUMBERS:
            if len(number) == 4:
                return number, _MONTH_NUMBERS[name], "1"
            return "2000", _MONTH_NUMBERS[name], number
        case [year, month] if re.fullmatch(r"\d{4}[-/](0[1-9]|1[0-2])", text):
            return year, int(month), "1"
        case [year, _] if re.fullmatch(rf"{year}[-/](\d\d)?{(int(year) + 1) % 100:02}", text):
            return year, 1, "1"  # a season or a fiscal year, such as 1990-91
        case [month, year] if re.fullmatch(r"\d\d?[-/]\d{4}", text):
            return year, int(month), "1"
    raise ValueError(text)
