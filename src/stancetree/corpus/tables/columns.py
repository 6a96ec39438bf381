"""Which column holds each field, and where the header is in a grid of cells."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from stancetree.corpus.tables.cells import is_blank
from stancetree.errors import InputError

# Each field's column goes by its own name, or else by one of the others, in any letter case.
COLUMN_NAMES = {
    "claim": ("claim", "headline"),
    "text": ("text", "article", "body", "articlebody", "articletext", "fulltext", "content"),
    "label": ("label", "stance"),
}
ROWS_TO_HEADER = 20


class Unread(NamedTuple):
    """What is wrong with a row, and what can be kept of it."""

    cause: str
    cells: dict[str, Any]


# What a reader yields: "Line" or "Row", its number, and its cells.
Records = Iterator[tuple[str, int, dict[str, Any] | Unread]]


@dataclass(frozen=True)
class Columns:
    """The fields that are wanted, and any column that the user chose for one."""

    required: Sequence[str]
    optional: Sequence[str]
    chosen: Mapping[str, str]
    skipped: Sequence[str] = ()

    def label(self, field: str) -> str:
        return self.chosen.get(field, field)

    def find(self, header: Sequence[str]) -> dict[str, str]:
        """Map each field that the header has to its column. An exact name beats a loose one."""
        known = {_loose(name): name for name in reversed(header)} | {name: name for name in header}
        found = {}
        for field in (*self.required, *self.optional):
            names = (self.chosen[field],) if field in self.chosen else COLUMN_NAMES.get(field)
            spellings = (form for name in names or (field,) for form in (name, _loose(name)))
            if (spelling := next((form for form in spellings if form in known), None)) is not None:
                found[field] = known[spelling]
        return found

    def check_unambiguous(self, header: Sequence[str], path: Path) -> None:
        """A column called Article may hold the article, or only its number."""
        for field in self.required:
            rivals = [name for name in header if _loose(name) in COLUMN_NAMES.get(field, ())]
            if len(rivals) > 1 and field not in (*self.chosen, *map(_loose, rivals)):
                raise InputError(
                    f"{path} has several columns that could be the {field}: {', '.join(rivals)}. "
                    f"Rename the right one to {field}.",
                    "ambiguous_column",
                )

    def are_in(self, header: Sequence[str]) -> bool:
        return self.find(header).keys() >= set(self.required)

    def header_among(self, rows: Iterable[Sequence[str]]) -> int | None:
        """Return the index of the first row that names the columns.

        A lone match, such as the word "article", is only data if a row above is just as full.
        Alone on its row, it is only a title if a wider header, with no sentence in it, follows.
        """
        fullest, lone = 0, None
        for index, names in enumerate(rows):
            filled = sum(map(bool, names))
            if self.are_in(names) and (len(self.find(names)) > 1 or fullest < max(filled, 2)):
                if filled == 1:
                    lone = index if lone is None else lone
                elif lone is None or not any(name.endswith((".", "!")) for name in names):
                    return index
            fullest = max(fullest, filled)
        return lone

    def missing_from(self, path: Path, candidates: Iterable[Sequence[str]]) -> InputError:
        """Describe the failure by the row that looks most like a header."""
        rows = ([name for name in row if name] for row in candidates)
        likeliest = max(rows, key=self._likeness, default=[])
        if not likeliest:
            return InputError(f"{path} has no rows.", "empty_table")
        return InputError(
            f"{path} needs a header row with the columns: "
            f"{', '.join(map(self.label, self.required))}. "
            f"It has: {', '.join(name[:30] for name in likeliest[:20])}.",
            "missing_column",
        )

    def _likeness(self, row: Sequence[str]) -> tuple[int, bool]:
        return (0 if self.are_in(row) else len(self.find(row))), len(row) > 1


def names_in(cells: Iterable[Any]) -> list[str]:
    return ["" if cell is None else str(cell).strip() for cell in cells]


class Header:
    """Names the cells of the rows under it. `places` has each field's index among the `names`."""

    def __init__(self, names: list[str], path: Path, columns: Columns) -> None:
        self._path, self._columns = path, columns
        self._adopt(names)

    def _adopt(self, names: list[str]) -> None:
        found = self._columns.find(names)
        if twice := [name for name in found.values() if names.count(name) > 1]:
            raise InputError(f"{self._path} has two columns named {twice[0]!r}.", "bad_table")
        self._columns.check_unambiguous(names, self._path)
        self.names, self.places = names, {field: names.index(own) for field, own in found.items()}
        self._spellings = {_loose(name): name for name in names if name}
        self._unique = [
            name if name and names.index(name) == index else self._spare_name(index)
            for index, name in enumerate(names)
        ]

    def gives_way_to(self, cells: Sequence[Any]) -> bool:
        """Adopt a row that is mostly these names again, as in exports joined end to end."""
        names = [own if own in self.names else own[:100] for own in names_in(cells)]
        known = [
            own if own in self.names else self._spellings.get(_loose(own), own) for own in names
        ]
        shared = len({*known} & {*self._spellings.values()})
        fewest = min(len(self._spellings), max(2, sum(map(bool, known))))
        if 2 * shared <= fewest or not self._columns.are_in(known):
            return False
        self._adopt(known)
        return True

    def record(self, cells: Sequence[Any]) -> dict[str, Any] | None:
        """Return None for a blank row."""
        if all(map(is_blank, cells)):
            return None
        return {
            self._unique[index] if index < len(self.names) else self._spare_name(index): cell
            for index, cell in enumerate(cells)
            if (index < len(self.names) and self.names[index]) or not is_blank(cell)
        }

    def _spare_name(self, index: int) -> str:
        spares = (f"column {index + 1}" + "_" * marks for marks in count())
        return next(name for name in spares if name not in self.names)


def _loose(name: str) -> str:
    return re.sub(r"[\s_.\ufeff-]", "", name).lower()
