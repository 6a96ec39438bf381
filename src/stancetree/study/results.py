"""A batch's output, read once, in a form that is cheap to count and to sample many times."""

import logging
import re
import unicodedata
import zlib
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from stancetree.corpus.spreadsheet import CUT_MARK
from stancetree.corpus.tables.cells import as_text
from stancetree.errors import InputError
from stancetree.records.result import STANCES
from stancetree.study.copies import Sketch, find_stories, sketch_of
from stancetree.study.provenance import is_unfinished, noted_model
from stancetree.study.result_rows import FIELDS, Reading, ResultRow, named_model, read_row
from stancetree.study.tables import Table, is_file, rows_of, unguarded

log = logging.getLogger(__name__)

Indices = NDArray[np.intp]
NO_VOICES = (
    "Release 0.1.0 did not record them, and only the default method does. Run `batch` again."
)
_ROWS_BETWEEN_LINES = 20_000
_NOT_A_BATCH = ("missing_column", "missing_field", "bad_row")


class Column(NamedTuple):
    """The distinct values in their order, with None for a blank last, and each row's among them."""

    values: list[str | None]
    codes: Indices


class Results:
    """The rows that have a verdict, each known by its place among them, from 0.

    Attributes:
        failed: The id of each row that has none.
        verdicts: Each row's index into `STANCES`.
        without_text: How many rows lack their article, as after `--brief`.
    """

    def __init__(self, output: Table, *, keep_texts: bool = False) -> None:
        """`keep_texts` holds the articles too, compressed, to be shown to coders."""
        self.name = str(output) if is_file(output) else "The table of results"
        self.rows: list[ResultRow] = []
        self.failed: list[str] = []
        self.models: list[dict[str, Any]] = []
        self.without_text = 0
        self.is_unfinished = is_file(output) and is_unfinished(Path(output))
        self._cells: dict[str, list[str]] = {}
        self._columns: dict[str, Column] = {}
        self._sketches: list[Sketch | None] = []
        self._texts: list[bytes] | None = [] if keep_texts else None
        try:
            for row in rows_of(output, ["id"], FIELDS, self.name):
                if reading := read_row(row):
                    self._add(reading)
                else:
                    self.failed.append(as_text(row.fields["id"]))
        except InputError as error:
            if error.code not in _NOT_A_BATCH:
                raise
            cause = str(error) if self.name in str(error) else f"{self.name}: {error}"
            raise InputError(
                f"{cause} Give the output of a finished `batch`.", error.code
            ) from error
        if not self.rows:
            raise InputError(f"{self.name} has no verdicts: every row of it failed.", "empty_table")
        lacks_revision = len(self.models) == 1 and "revision" not in self.models[0]
        if lacks_revision and is_file(output) and (noted := noted_model(Path(output))):
            self.models = [named_model(noted)]
        self.verdicts = np.array([STANCES.index(row.stance) for row in self.rows])
        self.is_english = np.array([row.is_english for row in self.rows])

    def _add(self, reading: Reading) -> None:
        for name, cell in reading.cells.items():
            cells = self._cells.setdefault(name, [])
            cells += [""] * (len(self.rows) - len(cells)) + [_tidy(cell)]
        self.rows.append(reading.row)
        if len(self.rows) % _ROWS_BETWEEN_LINES == 0:
            log.info("Read %s rows so far.", f"{len(self.rows):,}")
        if reading.model and reading.model not in self.models:
            self.models.append(reading.model)
        text = reading.text if reading.text.strip() else ""
        self.without_text += not text
        self._sketches.append(sketch_of(text or reading.quoted, is_excerpt=not text))
        if self._texts is not None:
            whole = "" if text.endswith(CUT_MARK) else text
            self._texts.append(zlib.compress(whole.encode(errors="surrogatepass"), 1))

    def text(self, place: int) -> str | None:
        """Return the article, or None unless it was kept and the output has the whole of it."""
        if not self._texts:
            return None
        return zlib.decompress(self._texts[place]).decode(errors="surrogatepass") or None

    def cell(self, name: str, place: int) -> str | None:
        return next(iter(self._cells.get(name, [])[place : place + 1]), "") or None

    @cached_property
    def columns(self) -> list[str]:
        """The names of those that have a value to group by."""
        return [name for name, cells in self._cells.items() if any(cells)]

    @cached_property
    def title_column(self) -> str:
        """The name of the column that articles go by, or an empty one."""
        return next((name for name in self.columns if name.lower() in ("title", "headline")), "")

    def title(self, place: int) -> str | None:
        return self.cell(self.title_column, place)

    def name_of(self, typed: str) -> str:
        """Find a column, whatever the letter case and the spacing of its name."""
        names = ["claim", *self.columns]
        for wanted in (typed, f"input_{typed}"):
            alike = [name for name in names if _loose(name) == _loose(wanted)]
            if alike:
                return wanted if wanted in alike else alike[0]
        if _loose(typed) == "readsas":
            message = f"{self.name} does not have reads_as, news or opinion. {NO_VOICES}"
        else:
            fault = "nothing in its" if typed in self._cells else "no"
            message = f"{self.name} has {fault} column {typed!r}. It has: {', '.join(names[:40])}."
        raise InputError(message, "missing_column")

    def column(self, name: str) -> Column:
        """Values that differ only in letter case are one, and take the commonest spelling."""
        if name not in self._columns:
            cells = self._cells[name] + [""] * (len(self.rows) - len(self._cells[name]))
            spelling: dict[str, str] = {}
            for cell, _ in Counter(cells).most_common():
                spelling.setdefault(cell.casefold(), cell)
            order = {key: code for code, key in enumerate(sorted(spelling, key=natural))}
            codes = np.array([order[cell.casefold()] for cell in cells])
            self._columns[name] = Column([spelling[key] or None for key in order], codes)
        return self._columns[name]

    @cached_property
    def claims(self) -> Column:
        order: dict[str | None, int] = {}
        codes = np.array([order.setdefault(row.claim, len(order)) for row in self.rows])
        return Column(list(order), codes)

    @cached_property
    def stories(self) -> Indices:
        """A number for each row, which it shares with its syndicated copies on the same claim."""
        stories = np.arange(len(self.rows))
        for places in places_by(self.claims.codes):
            sketches = [self._sketches[place] for place in places]
            stories[places] = places[find_stories(sketches, [self.rows[p].stance for p in places])]
        return stories

    @cached_property
    def voices(self) -> NDArray[np.float64]:
        """How many voices each row has for, against and neutral: [rows, 3]."""
        if lacking := sum(row.voices is None for row in self.rows if row.stance != "unrelated"):
            raise InputError(
                f"{self.name} does not have the voices that its articles cite, in {lacking:,} of "
                f"{len(self.rows):,} rows. {NO_VOICES}",
                "missing_field",
            )
        return np.array([row.voices or (0, 0, 0) for row in self.rows], float)


def places_by(codes: Indices) -> list[Indices]:
    """Gather the places that have each code, in the order of the codes."""
    order = np.argsort(codes, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(codes[order])) + 1) if len(codes) else []


def crossed(columns: Sequence[Indices]) -> Indices:
    """Number from 0 the combinations that occur, in the order of the columns."""
    joint = np.zeros(len(columns[0]), np.intp)
    for codes in columns:
        joint = np.unique_inverse(joint * (codes.max(initial=0) + 1) + codes).inverse_indices
    return joint


def _tidy(cell: Any) -> str:
    """pandas writes 2020 as 2020.0 in a column that has a blank."""
    text = " ".join(unicodedata.normalize("NFC", unguarded(cell)).split())
    return text[:-2] if text.endswith(".0") and text[:-2].isdigit() else text


def natural(value: str) -> tuple[bool, list[Any]]:
    """Sort "part 2" before "part 10", and a blank last."""
    parts = re.split(r"([0-9]{1,18})", value)
    return not value, [int(part) if index % 2 else part for index, part in enumerate(parts)]


def _loose(name: str) -> str:
    return re.sub(r"[\s_.-]", "", name).casefold()
