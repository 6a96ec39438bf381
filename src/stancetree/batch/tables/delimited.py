"""Text separated by commas, tabs, semicolons or bars."""

import csv
import io
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TextIO

from stancetree.batch.tables.cells import is_blank
from stancetree.batch.tables.columns import ROWS_TO_HEADER, Columns, Header, Records, names_in
from stancetree.errors import InputError

_LONGEST_CELL = 2**31 - 1


class _Candidate(NamedTuple):
    """A row that may be the header. `spaced` is a header typed as `claim, text`."""

    last_line: int
    separator: str
    spaced: bool
    names: list[str]


def delimited_records(text: TextIO, head: str, path: Path, columns: Columns) -> Records:
    """`head` is the start of `text`, in which to look for the header."""
    csv.field_size_limit(_LONGEST_CELL)
    found = _find_header(head, path, columns)
    header = Header(found.names, path, columns)
    for line, cells in _rows_under(found, text, path):
        if isinstance(cells, str):
            yield "Line", line, cells
        elif not all(map(is_blank, cells[len(found.names) :])):
            advice = f"quote text that holds a {found.separator!r}"
            yield "Line", line, f"has more cells than the header: {advice}"
        elif record := header.record(cells):
            yield "Line", line, record


def _find_header(head: str, path: Path, columns: Columns) -> _Candidate:
    lines = io.StringIO(head, newline="").readlines()
    fitting, seen = [], []
    # A header of one column fits every separator, and the first is then taken.
    for separator in "\t,;|" if path.suffix.lower() == ".tsv" else ",\t;|":
        rows = list(_candidates(lines, separator))
        seen += rows
        if (index := columns.header_among(row.names for row in rows)) is not None:
            fitting.append(rows[index])
    if not fitting:
        seen.sort(key=lambda row: row.last_line)
        raise columns.missing_from(path, [row.names for row in seen])
    return min(fitting, key=lambda row: row.last_line)


def _candidates(lines: list[str], separator: str) -> Iterator[_Candidate]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    for names in islice(filter(any, map(names_in, reader)), ROWS_TO_HEADER):
        spaced = f"{separator} " in lines[reader.line_num - 1]
        yield _Candidate(reader.line_num, separator, spaced, names)


def _rows_under(
    header: _Candidate, text: TextIO, path: Path
) -> Iterator[tuple[int, list[str] | str]]:
    """Yield each row's first line, and its cells or what is wrong with it."""
    raw: list[str] = []

    def remembered() -> Iterator[str]:
        for line in islice(text, header.last_line, None):
            raw.append(line)
            yield line

    reader = csv.reader(
        remembered(), delimiter=header.separator, skipinitialspace=header.spaced, strict=True
    )
    while True:
        line = header.last_line + reader.line_num + 1
        raw.clear()
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if len(raw) > 1:  # there is no telling how many rows the quotation swallowed
                raise InputError(
                    f"{path} has a stray or unclosed quotation mark in the row at line {line}.",
                    "bad_table",
                ) from error
            if header.separator == "\t":  # many programs write TSV with no quoting at all
                yield line, raw[0].rstrip("\r\n").split("\t")
            else:
                yield line, 'has a stray quotation mark: inside a quoted cell, write it twice ("")'
        else:  # a single column needs no separator, so a comma in it may be unquoted
            is_split = len(header.names) == len(raw) == 1 and len(cells) > 1
            yield line, [raw[0].rstrip("\r\n")] if is_split else cells
