"""The list of a study's rows: filtered, searched, sorted, and shown a page at a time."""

import math
from contextlib import suppress
from functools import cache, lru_cache
from itertools import zip_longest
from typing import Any, Literal
from urllib.parse import urlencode

import numpy as np
from fastapi import Response
from numpy.typing import NDArray
from pydantic import BaseModel

from stancetree.corpus.dates import read_dates
from stancetree.errors import InputError
from stancetree.records.result import STANCES, Stance
from stancetree.render.wording import LABELS
from stancetree.server.pages import page
from stancetree.study.results import Column, Indices, Results, natural

BLANK = "(blank)"
_ROWS_A_PAGE, _MOST_COLUMNS_SHOWN = 50, 4
_USUAL = ("outlet", "date", "author", "reads_as")


class RowsQuery(BaseModel):
    """Each `column` filters by the `value` at its place, once it has one."""

    search: str = ""
    stance: Literal["", Stance] = ""
    column: list[str] = []
    value: list[str] = []
    sort: str = ""
    descending: bool = False
    page: int = 1

    @property
    def filters(self) -> list[tuple[str, str]]:
        return [own for own in zip_longest(self.column, self.value, fillvalue="") if own[0]]

    def address(self, **changes: Any) -> str:
        changed = self.model_copy(update=changes).model_dump(exclude_defaults=True)
        return f"/rows?{urlencode(changed, doseq=True)}"


class Listing:
    def __init__(self, results: Results) -> None:
        self.results = results
        self.columns = ["claim"] * (len(results.claims.values) > 1) + results.columns
        self._matches, self._ranks = lru_cache(8)(self._search), cache(self._rank)

    def column(self, name: str) -> Column:
        name = self.results.name_of(name)
        return self.results.claims if name == "claim" else self.results.column(name)

    def places(self, query: RowsQuery) -> Indices:
        chosen = np.ones(len(self.results.rows), bool)
        if query.stance:
            chosen &= self.results.verdicts == STANCES.index(query.stance)
        for name, wanted in query.filters:
            values, codes = self.column(name)
            if wanted := _loose(wanted):
                chosen &= np.array([_loose(own or BLANK) == wanted for own in values])[codes]
        if words := search_words(query.search):
            chosen &= self._matches(words)
        places = np.flatnonzero(chosen)
        if not query.sort:
            return places
        ranks = self._ranks(query.sort)[places]  # a blank is NaN, which is last in both directions
        return places[np.argsort(-ranks if query.descending else ranks, kind="stable")]

    def _search(self, words: tuple[str, ...]) -> NDArray[np.bool_]:
        results = self.results

        def matches(place: int) -> bool:
            row, cells = results.rows[place], (results.cell(own, place) for own in results.columns)
            parts = [row.id, *cells, results.text(place) or row.quotation]
            whole = "\0".join(filter(None, parts)).casefold().replace("’", "'")
            if not all(part in whole for word in words for part in word.split()):
                return False
            return all(word in " ".join(whole.split()) for word in words if " " in word)

        return np.array(list(map(matches, range(len(results.rows)))))

    def _rank(self, name: str) -> NDArray[np.float64]:
        rows = self.results.rows
        if name == "stance":
            return self.results.verdicts.astype(float)
        if name == "confidence":
            return np.array([row.confidence for row in rows], float)
        if name == "id":
            return ranks_of([row.id for row in rows], dated=False)
        values, codes = self.column(name)
        return ranks_of(values, dated=name != self.results.title_column)[codes]


def search_words(typed: str) -> tuple[str, ...]:
    """
    >>> search_words('Fares "free  buses" aren’t')
    ('fares', "aren't", 'free buses')
    """
    parts = typed.replace("“", '"').replace("”", '"').replace("’", "'").split('"')
    words = [word for outside in parts[::2] for word in outside.split()]
    return tuple(filter(None, map(_loose, [*words, *parts[1::2]])))


def ranks_of(values: list[Any], *, dated: bool) -> NDArray[np.float64]:
    """Order values as numbers if they all are, as dates if most are, and else as words.

    >>> ranks_of(["0.5", "0.25", None], dated=True).tolist()
    [0.5, 0.25, nan]
    >>> ranks_of(["25/4/2020", "3/1/2021", "1/12/2020"], dated=True).tolist()
    [20200425.0, 20210103.0, 20201201.0]
    """
    with suppress(ValueError):
        return np.array(values, float)
    given = list(filter(None, values))
    with suppress(InputError):  # the order of day and month is in doubt
        days = read_dates(given, "") if dated else {}
        numbers = {
            text: 10_000 * day.year + 100 * (day.month or 0) + (day.day or 0)
            for text, day in days.items()
            if day
        }
        if 2 * len(numbers) > len(given):
            return np.array([numbers.get(value) for value in values], float)
    ordered = sorted(given, key=lambda value: natural(value.casefold()))
    ranks = {value: rank for rank, value in enumerate(ordered)}
    return np.array([ranks.get(value) for value in values], float)


def rows_page(listing: Listing, query: RowsQuery) -> Response:
    results, places = listing.results, listing.places(query)
    pages = max(1, math.ceil(len(places) / _ROWS_A_PAGE))
    number = min(max(query.page, 1), pages)
    asked = [name for name in (query.sort, *query.column) if name in listing.columns]
    usual = sorted(results.columns, key=lambda name: name.lower() not in _USUAL)
    columns = [
        own
        for own in dict.fromkeys([*asked, *usual])
        if own not in (listing.results.title_column, "claim")
    ]
    return page(
        "study/rows.html",
        "Rows",
        study=results,
        listing=listing,
        query=query,
        found=len(places),
        places=places[(number - 1) * _ROWS_A_PAGE :][:_ROWS_A_PAGE].tolist(),
        number=number,
        pages=pages,
        shown=columns[:_MOST_COLUMNS_SHOWN],
        blank=BLANK,
        stances={stance: LABELS[stance] for stance in STANCES},
    )


def _loose(text: str) -> str:
    return " ".join(text.casefold().split())
