"""Dates as articles give them, in the one form that sorts and groups."""

import re
from datetime import datetime

_YEAR_FIRST = re.compile(r"\s*\d{4}")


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
