"""A blind sample of a batch, with each row under a code that tells a coder nothing.

A code depends on its row and on how many rows have each verdict, and not on the rows' order. So a
sheet needs no key of its own, and cannot be weighted by an output that it is not from. A sheet
drawn within groups ends each code with a tag for each column, since its weights depend on them.
"""

import hashlib
import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice, product, zip_longest
from typing import NamedTuple, get_args

import numpy as np

from stancetree.corpus.dates import DateOrder
from stancetree.errors import InputError
from stancetree.records.result import Stance
from stancetree.records.shares import Period
from stancetree.study.groups import Grouping, Groups
from stancetree.study.results import Indices, Results, crossed, places_by

SHEET_FORMAT = 2  # a sheet that is not drawn within groups is still written as format 1
ITEM = re.compile(r"s1-([a-z]{12})|s2-([a-z]{12})((?:-[a-z]{4})*)")
# With no digits or vowels, a spreadsheet finds no number, date or word in a code to correct.
_LETTERS = str.maketrans("0123456789abcdef", "bcdfghjkmnpqrstv")


class Design(NamedTuple):
    """How rows were drawn: at random within each verdict, or group, or both."""

    by_verdict: bool
    within: Grouping | None = None


class Drawn(NamedTuple):
    code: str
    place: int


class Items:
    """The codes of a batch's rows."""

    def __init__(self, results: Results) -> None:
        self._results = results
        sizes = sorted(Counter(row.stance for row in results.rows).items())
        seen: Counter[tuple[str, str, Stance]] = Counter()  # ids need not be unique
        self._codes = []
        for row in results.rows:
            seen[key := (row.id, letters_of(row.claim), row.stance)] += 1
            self._codes.append(_digest(sizes, key, seen[key])[:12].translate(_LETTERS))
        self._places = {code: place for place, code in enumerate(self._codes)}
        self._groupings: dict[str, Grouping] = {}

    @staticmethod
    @lru_cache(maxsize=1)
    def of(results: Results) -> "Items":
        """Work the codes out once, however often a page draws from these results."""
        return Items(results)

    def draw(self, size: int, seed: int = 0, within: Grouping | None = None) -> list[Drawn]:
        """Take equally many of each group and, in it, of each verdict, while they last.

        They are shuffled together. With one seed, a larger sample holds a smaller one.
        """
        results = self._results
        ranks = np.array([_digest(seed, f"s1-{code}") for code in self._codes])
        groups = Groups(results, within).codes if within else np.zeros(len(ranks), np.intp)
        strata = crossed([groups, results.verdicts])
        if within and size <= strata.max():
            raise InputError(
                f"These groups and their verdicts make {strata.max() + 1:,} strata, which {size:,} "
                "rows cannot cover. Draw more rows with --size, or within fewer groups.",
                "bad_option",
            )
        queues = []
        for places in places_by(groups):
            ranked = places[np.argsort(ranks[places])]
            queues.append(_in_turn(ranked[own] for own in places_by(results.verdicts[ranked])))
        # Every stratum gets one row before any gets two, however its group's turns fall.
        order = list(_in_turn(queues))
        firsts = set(np.unique(strata[order], return_index=True)[1].tolist())
        turns = sorted(range(len(order)), key=lambda turn: turn not in firsts)
        chosen = [order[turn] for turn in islice(turns, size)]
        random.Random(seed).shuffle(chosen)
        start, end = ("s2", "".join(f"-{tag}" for tag in _tags(within))) if within else ("s1", "")
        return [Drawn(f"{start}-{self._codes[place]}{end}", place) for place in chosen]

    def find(self, item: str) -> tuple[int, Design] | None:
        """Return an item's place and how its sheet was drawn, or None if it is not from here."""
        found = ITEM.fullmatch(item)
        if not found or (place := self._places.get(found[1] or found[2])) is None:
            return None
        if (tags := found[3]) is not None and tags not in self._groupings:
            self._groupings[tags] = self._grouping(tags.split("-")[1:], item)
        return place, Design(True, self._groupings.get(tags))

    def _grouping(self, tags: list[str], item: str) -> Grouping:
        columns = self._results.columns
        by = {_tag(name): name for name in columns}
        timings = product(columns, get_args(Period), (None, *get_args(DateOrder)))
        over = {_tag(*own): own for own in timings}
        if not set(tags) <= by.keys() | over.keys():
            raise InputError(
                f"The item {item} was drawn within a column that {self._results.name} does not "
                "have. Give the output that the sheet was drawn from, with its columns' names.",
                "wrong_output",
            )
        names = tuple(by[tag] for tag in tags if tag in by)
        return Grouping(names, *next((over[tag] for tag in tags if tag not in by), ()))


def strata_of(results: Results, designs: Iterable[Design]) -> Indices:
    """Number the sets of rows that had the same chance of being coded, in all of these designs."""
    columns = [np.zeros(len(results.rows), np.intp)]
    for design in designs:
        columns += [results.verdicts] * design.by_verdict
        columns += [Groups(results, design.within).codes] if design.within else []
    return crossed(columns)


def letters_of(claim: str) -> str:
    """Leave out what a CSV adds to a claim, so that every format of an output gives one code."""
    return "".join(filter(str.isalnum, claim))


def _in_turn(queues: Iterable[Iterable[int]]) -> Iterator[int]:
    turns = chain.from_iterable(zip_longest(*queues))
    return (int(place) for place in turns if place is not None)


def _tags(grouping: Grouping) -> list[str]:
    timing = [_tag(grouping.over, grouping.every, grouping.dates)] if grouping.over else []
    return [*map(_tag, grouping.by), *timing]


def _tag(*parts: object) -> str:
    return _digest(*parts)[:4].translate(_LETTERS)


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()
