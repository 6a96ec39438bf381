"""Dates as articles give them, in the one form that sorts and groups."""

import re
from collections.abc import Collection
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import Literal, NamedTuple

from stancetree.errors import InputError

DateOrder = Literal["day-first", "month-first"]
HOW_TO_SAY_ORDER = "with --dates day-first or --dates month-first"  # a page rewords it

_YEAR_FIRST = re.compile(r"\s*\d{4}")
_ISO = re.compile(r"(\d{4})[-/.](\d\d?)(?:[-/.](\d\d?))?(?:[T\s]|$)")
_YEAR_LAST = re.compile(r"(?<![\d:./-])(\d\d?) ?([-/. ]) ?(\d\d?) ?\2 ?(\d{4}|\d\d)(?![\d:])")
_UP_TO_YEAR = re.compile(r".*?\b(?:1[6-9]|20)\d\d\b")
_LABEL = re.compile(r"(?i)^(?:first |last )?(?:published|posted|updated|modified)(?: on)?:? *")
_LAST_OF_DAYS = re.compile(r"(?<=\d)[-–]\d\d?(?=,? )")  # a weekend's issue: March 6-7, 2021
_EXCEL_START, _UNIX_START = datetime(1899, 12, 30), datetime(1970, 1, 1)


class Day(NamedTuple):
    """As much of a date as was written."""

    year: int
    month: int | None = None
    day: int | None = None


def iso_date(written: str | None) -> str | None:
    """Return YYYY-MM-DD, or None unless the text names one whole day beyond doubt.

    >>> [iso_date(text) for text in ("March 4, 2021", "2021-03-04T23:00Z", "3/4/2021", "May 2021")]
    ['2021-03-04', '2021-03-04', None, None]
    """
    from dateutil.parser import parse

    text = written or ""
    # A part that is missing or ambiguous comes out differently in the two readings.
    readings = [(datetime(2000, 1, 1), False), (datetime(2004, 3, 2), not _YEAR_FIRST.match(text))]
    try:
        one, other = (parse(text, default=at, dayfirst=day, ignoretz=True) for at, day in readings)
    except (ValueError, OverflowError):
        return None
    return one.date().isoformat() if one.date() == other.date() else None


def read_dates(
    written: Collection[str], column: str, order: DateOrder | None = None
) -> dict[str, Day | None]:
    """Read a column's distinct values. One such as 25/4/2021 tells how to read 3/4/2021.

    >>> list(read_dates(["3/4/21", "25.4.2021", "May 2021", "44259", "n.d."], "date").values())
    ... # doctest: +NORMALIZE_WHITESPACE
    [Day(year=2021, month=4, day=3), Day(year=2021, month=4, day=25),
     Day(year=2021, month=5, day=None), Day(year=2021, month=3, day=4), None]
    """
    numeric = {
        text: found
        for text in written
        # What follows a year, such as 10.30.15, is a time.
        if (found := _YEAR_LAST.search(text)) and not _UP_TO_YEAR.match(text[: found.start()])
    }
    readings = {
        text: {
            "day-first": _existing(_whole_year(found[4]), int(found[3]), int(found[1])),
            "month-first": _existing(_whole_year(found[4]), int(found[1]), int(found[3])),
        }
        for text, found in numeric.items()
    }
    chosen = order or _order_of(readings, column)
    for text, own in readings.items():
        if not own[chosen] and any(own.values()):
            raise InputError(
                f"The column {column} has {text!r}, which cannot be {chosen}. Write all its dates "
                f"in one order, best as YYYY-MM-DD, and if need be say which {HOW_TO_SAY_ORDER}.",
                "ambiguous_date",
            )
    return {text: readings[text][chosen] if text in readings else _day(text) for text in written}


def _order_of(readings: dict[str, dict[str, Day | None]], column: str) -> str:
    doubtful = [text for text, own in readings.items() if len(set(own.values())) > 1]
    for text in doubtful:
        if len(possible := [order for order, day in readings[text].items() if day]) == 1:
            return possible[0]
    if doubtful:
        raise InputError(
            f"The dates in the column {column}, such as {doubtful[0]!r}, could be day-first or "
            f"month-first. Say which {HOW_TO_SAY_ORDER}.",
            "ambiguous_date",
        )
    return "day-first"


def _whole_year(digits: str) -> int:
    """Nothing was published in the future, so 68 is 1968."""
    if len(digits) == 4:
        return int(digits)
    return int(digits) + (2000 if 2000 + int(digits) <= date.today().year else 1900)


def _existing(year: int, month: int | None, day: int | None) -> Day | None:
    try:
        date(year, 1 if month is None else month, 1 if day is None else day)
    except ValueError:
        return None
    return Day(year, month, day)


def _day(text: str) -> Day | None:
    text = _LABEL.sub("", text)
    if found := _ISO.match(text):
        return _existing(int(found[1]), int(found[2]), int(found[3]) if found[3] else None)
    if found := re.fullmatch(r"([0-9]+)([.,][0-9]+)?", text):
        return _from_number(found[1])
    text = _LAST_OF_DAYS.sub("", text)
    # A database puts the weekday, the edition or a time zone of its own after the year.
    start = _UP_TO_YEAR.match(text)
    return _in_words(text) or (_in_words(start[0]) if start else None)


def _from_number(digits: str) -> Day | None:
    """Tell by its length a year, Excel's count of days, YYYYMMDD and Unix time."""
    match len(digits):
        case 4 if 1600 <= int(digits) < 2100:
            return Day(int(digits))
        case 6 | 8 | 12 | 14 if 1600 <= int(digits[:4]) < 2100:
            return _existing(int(digits[:4]), int(digits[4:6]), int(digits[6:8] or 0) or None)
        case 5:
            moment = _EXCEL_START + timedelta(days=int(digits))
        case 9 | 10:
            moment = _UNIX_START + timedelta(seconds=int(digits))
        case 12 | 13:
            moment = _UNIX_START + timedelta(milliseconds=int(digits))
        case _:
            return None
    return Day(moment.year, moment.month, moment.day) if moment.year < 2100 else None


def _in_words(text: str) -> Day | None:
    from dateutil.parser import parse

    with suppress(ValueError, OverflowError):
        # A part that is missing comes out differently in the two readings.
        one, other = (
            parse(text, default=at, ignoretz=True).timetuple()[:3]
            for at in (datetime(2000, 1, 1), datetime(2004, 3, 2))
        )
        year, month, day = (a if a == b else None for a, b in zip(one, other, strict=True))
        return Day(year, month, day if month else None) if year else None
    return None
