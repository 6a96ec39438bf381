"""Rows in groups: by claim, by the values of columns, and by period."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import lru_cache
from typing import Self, get_args

import numpy as np

from stancetree.corpus.dates import DateOrder, Day, read_dates
from stancetree.errors import InputError
from stancetree.records.shares import By, Period
from stancetree.study.results import Column, Indices, Results, crossed

_dates = lru_cache(maxsize=4)(read_dates)  # a page asks for the same column again and again


@dataclass(frozen=True)
class Grouping:
    """Claims are never pooled, so even an empty grouping has a group for each."""

    by: tuple[str, ...] = ()
    over: str | None = None
    every: Period = "year"
    dates: DateOrder | None = None

    @classmethod
    def of(
        cls,
        results: Results,
        by: str | Sequence[str] = (),
        over: str | None = None,
        every: Period | None = None,
        dates: DateOrder | None = None,
    ) -> Self:
        """Check what the user asked for, and spell each column as the results do."""
        for option, value, kind in (("every", every, Period), ("dates", dates, DateOrder)):
            if value and value not in get_args(kind):
                choices = ", ".join(get_args(kind))
                raise InputError(f"--{option} is one of {choices}, not {value!r}.", "bad_option")
            if value and not over:
                raise InputError(f"--{option} needs a column of dates: add --over.", "bad_option")
        names = dict.fromkeys(map(results.name_of, [by] if isinstance(by, str) else by))
        names.pop("claim", None)
        over = results.name_of(over) if over else None
        if over in (*names, "claim"):
            raise InputError(f"{over} cannot be both a group and the dates.", "bad_option")
        return cls(tuple(names), over, every or "year", dates)


class Groups:
    """`codes` gives each row's group. Rows with no date have groups too, whose period is None."""

    def __init__(self, results: Results, grouping: Grouping) -> None:
        self._claims = results.claims
        self._columns = {name: results.column(name) for name in grouping.by}
        self.is_dated = np.ones(len(results.rows), bool)
        self.unread_date: str | None = None
        if grouping.over:
            self._add_periods(results.column(grouping.over), grouping.over, grouping)
        self.codes: Indices = crossed(
            [own.codes for own in (self._claims, *self._columns.values())]
        )

    def claim_at(self, place: int) -> str:
        return self._claims.values[self._claims.codes[place]] or ""

    def by_at(self, place: int) -> By:
        return {name: own.values[own.codes[place]] for name, own in self._columns.items()}

    def _add_periods(self, written: Column, name: str, grouping: Grouping) -> None:
        days = _dates(tuple(filter(None, written.values)), name, grouping.dates)
        periods = {text: period_of(day, grouping.every) for text, day in days.items() if day}
        self.unread_date = next((text for text in days if not periods.get(text)), None)
        if not (names := sorted(set(filter(None, periods.values())))):
            raise InputError(
                f"The column {name} has no date that tells the {grouping.every}: it has values "
                f"such as {(self.unread_date or '')[:40]!r}. Write dates as YYYY-MM-DD.",
                "bad_date",
            )
        order: dict[str | None, int] = {own: code for code, own in enumerate([*names, None])}
        codes = np.array([order[periods.get(text or "")] for text in written.values])[written.codes]
        self._columns[name], self.is_dated = Column(list(order), codes), codes < len(names)


def period_of(when: Day, every: Period) -> str | None:
    """Name the period so that names sort. A week goes by its Monday.

    >>> [period_of(Day(2021, 1, 3), every) for every in get_args(Period)]
    ['2021', '2021-Q1', '2021-01', '2020-12-28']
    """
    if every == "year":
        return f"{when.year:04}"
    if when.month and every == "quarter":
        return f"{when.year:04}-Q{(when.month + 2) // 3}"
    if when.month and every == "month":
        return f"{when.year:04}-{when.month:02}"
    if not (when.month and when.day):
        return None
    day = date(when.year, when.month, when.day)
    return (day - timedelta(days=day.weekday())).isoformat()
