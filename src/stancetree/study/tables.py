"""Rows from a file or from a data frame, so that what follows need not know which."""

import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from stancetree.corpus.tables import Row, read_table
from stancetree.corpus.tables.cells import as_text, plain
from stancetree.corpus.tables.columns import Columns
from stancetree.errors import InputError
from stancetree.records.result import Result

Table = Any  # a path, a frame of pandas, Polars or Arrow, or dictionaries or results
_UNITS = "units"  # most of a result, and of no use to a study


def is_file(table: Table) -> bool:
    return isinstance(table, str | os.PathLike)


def rows_of(
    table: Table, required: Sequence[str], optional: Sequence[str], name: str
) -> Iterator[Row]:
    """Columns go by these names alone, or a user's `headline` might stand in for the claim."""
    exact = {field: field for field in (*required, *optional)}
    if is_file(table):
        yield from read_table(Path(table), required, optional, chosen=exact, skipped=[_UNITS])
        return
    columns = Columns(required, optional, exact)
    for number, record in enumerate(_records(table), start=1):
        if isinstance(record, Result):
            record = {"id": number, **record.to_dict()}
        if not isinstance(record, Mapping):
            raise InputError(f"{name} must be a path, a data frame or dictionaries.", "bad_table")
        cells = {str(key): _plain(cell) for key, cell in record.items() if key != _UNITS}
        if not columns.are_in(list(cells)):
            raise columns.missing_from(Path(name), [list(cells)])
        found = columns.find(list(cells))
        fields = {field: plain(cells.pop(key), as_typed=True) for field, key in found.items()}
        yield Row(number, fields, cells)


def unguarded(cell: Any) -> str:
    """Take off the mark with which our CSV keeps a cell from being a formula.

    >>> unguarded("'=1"), unguarded("'Tis")
    ('=1', "'Tis")
    """
    text = as_text(cell)
    return text[1:] if text[:1] == "'" and text[1:].lstrip()[:1] in tuple("=+-@") else text


def _records(frame: Any) -> Any:
    for method in ("to_pylist", "to_dicts"):  # Arrow, Polars
        if hasattr(frame, method):
            return getattr(frame, method)()
    if hasattr(frame, "notna"):  # pandas, which has several ways to say that a cell is empty
        return frame.astype(object).where(frame.notna(), None).to_dict("records")
    return frame


def _plain(cell: Any) -> Any:
    """pandas holds a list from Parquet as a NumPy array."""
    cell = cell.tolist() if hasattr(cell, "tolist") else cell
    return list(map(_plain, cell)) if isinstance(cell, list) else plain(cell)
