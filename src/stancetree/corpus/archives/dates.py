"""The day in a database's date line, which also holds weekdays, times and editions."""

import re
from datetime import date
from functools import lru_cache

from stancetree.corpus.dates import iso_date

_LANGUAGES = ["de", "fr", "es", "it", "nl", "pt", "sv", "da", "nb", "pl", "ru"]
_DAY = r"(?<!\d)(?P<day>\d{1,2})(?:\.|er|st|nd|rd|th|º)?"
_MONTH = r"(?<![^\W\d])(?P<month>[^\W\d]{3,12})\.?"
_YEAR = r"(?P<year>[12]\d{3})(?!\d)"
_SPELLINGS = [
    re.compile(rf"{_MONTH} ?{_DAY},? ?{_YEAR}"),
    re.compile(rf"{_DAY}[ -]?(?:de )?{_MONTH},?[ -]?(?:de )?{_YEAR}"),
    re.compile(rf"{_YEAR} ?[-/.年년] ?(?P<month>\d\d?) ?[-/.月월] ?{_DAY}"),
]
_IN_DIGITS = re.compile(r"\b\d\d?[-/.]\d\d?[-/.][12]\d{3}\b")
_LONGEST_LINE = 300


def date_in(line: str) -> str | None:
    """Return the first whole day that a line names beyond doubt, as YYYY-MM-DD.

    >>> [date_in(line) for line in ("May 3, 2014 Saturday, Final Edition", "2021/03/04/", "2021")]
    ['2014-05-03', '2021-03-04', None]
    """
    line = " ".join(line[:_LONGEST_LINE].split())
    for found in (found for spelling in _SPELLINGS for found in spelling.finditer(line)):
        try:
            return date(int(found["year"]), _month(found["month"]), int(found["day"])).isoformat()
        except ValueError:
            continue
    return iso_date(digits[0]) if (digits := _IN_DIGITS.search(line)) else None


@lru_cache(1_000)
def _month(word: str) -> int:
    """Return 0 for a word that is no month."""
    if word.isdecimal():
        return int(word)
    if english := iso_date(f"15 {word} 2001"):
        return int(english[5:7])
    from dateparser import parse  # slow to import, and an English download does without it

    day = parse(
        f"15 {word} 2001",
        languages=_LANGUAGES,
        settings={"STRICT_PARSING": True, "PARSERS": ["absolute-time"]},
    )
    return day.month if day and (day.year, day.day) == (2001, 15) else 0
