"""Text separated by commas, tabs, semicolons or bars."""

import csv
import io
import logging
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TextIO

from stancetree.corpus.tables.cells import is_blank
from stancetree.corpus.tables.columns import (
    ROWS_TO_HEADER,
    Columns,
    Header,
    Records,
    Unread,
    names_in,
)
from stancetree.errors import InputError

log = logging.getLogger(__name__)

_LONGEST_CELL = 2**31 - 1
_SENTENCE_END = re.compile(r"[.!?][\"'”’)]?$")
_QUOTE_BREAKS = "quote text that holds a line break"


class _Candidate(NamedTuple):
    """A row that may be the header. `spaced` is a header typed as `claim, text`."""

    last_line: int
    separator: str
    spaced: bool
    names: list[str]


class _Line(NamedTuple):
    """A row, as typed and as cells. With a `fault`, the cells are only a guess."""

    number: int
    typed: str
    cells: list[str]
    fault: str | None = None


def delimited_records(text: TextIO, head: str, path: Path, columns: Columns) -> Records:
    """`head` is the start of `text`, in which to look for the header."""
    csv.field_size_limit(_LONGEST_CELL)
    found = _find_header(head, path, columns)
    header = Header(found.names, path, columns)
    rows = _rows_under(found, text, path)
    own_rows = (row for row in rows if not header.gives_way_to(row.cells))
    for number, typed, cells, fault in _uncut(own_rows, header, path):
        width, places = len(header.names), header.places
        last = max(columns.required, key=places.__getitem__)
        if not fault and not all(map(is_blank, cells[width:])):
            fault = f"has more cells than the header: quote text that holds a {found.separator!r}"
        elif not fault and len(cells) <= places[last]:
            fault = f"ends before its {columns.label(last)}: {_QUOTE_BREAKS}"
        if fault:
            kept = _id_among(cells, header.names, places) | {"unread_row": typed}
            yield "Line", number, Unread(fault, kept)
        elif record := header.record(cells):
            yield "Line", number, record


def _id_among(cells: list[str], names: list[str], places: dict[str, int]) -> dict[str, str]:
    """Count from the end of the row that has no text, and so no stray separator, before the id."""
    place = places.get("id")
    if place == min(places.values()) and place < len(cells):
        return {names[place]: cells[place]}
    if place == max(places.values()) and len(cells) >= len(names):
        return {names[place]: cells[place - len(names)]}
    return {}


def _uncut(rows: Iterator[_Line], header: Header, path: Path) -> Iterator[_Line]:
    """Tell a row that a line break cut in two from rows that leave out their empty last cells.

    Both are short. But the rest of a cut row has a sentence where the row above has an id.
    """
    above, warned = None, False
    for row in rows:
        width = len(header.names)
        if above and len(row.cells) < width:
            doubt = (
                f"{path}: line {row.number} may be the rest of line {above.number}, since both "
                f"have too few cells. If so, {_QUOTE_BREAKS}. If not, add the empty cells."
            )
            words = row.cells[0].split()
            if len(above.cells[0].split()) == 1 < len(words) and _SENTENCE_END.search(words[-1]):
                raise InputError(doubt, "bad_table")
            if not warned and len(above.cells) + len(row.cells) - 1 == width:
                log.warning("Warning: %s", doubt)
                warned = True
        if len(row.cells) > 1 or not above:  # a lone cell may be a paragraph between the halves
            above = row if len(row.cells) < width else None
        yield row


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
    return min(fitting, key=lambda row: (sum(map(bool, row.names)) == 1, row.last_line))


def _candidates(lines: list[str], separator: str) -> Iterator[_Candidate]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    for names in islice(filter(any, map(names_in, reader)), ROWS_TO_HEADER):
        spaced = f"{separator} " in lines[reader.line_num - 1]
        yield _Candidate(reader.line_num, separator, spaced, names)


def _rows_under(header: _Candidate, text: TextIO, path: Path) -> Iterator[_Line]:
    """Yield every row that is not blank, nor the start of another export joined to this one."""
    raw: list[str] = []
    top = [line.rstrip("\r\n") for line in islice(text, header.last_line)]
    # An export that lacks its last line ending runs into the next one's byte-order mark.
    run_on = re.compile(rf"\ufeff{re.escape(top[0])}(?=[\r\n]*$)")

    def remembered() -> Iterator[str]:
        for line in text:
            line = run_on.sub("", line)
            raw.append(line if raw else line.lstrip("\ufeff\x1a"))  # `copy` ends with Ctrl-Z
            yield raw[-1]

    reader = csv.reader(
        remembered(), delimiter=header.separator, skipinitialspace=header.spaced, strict=True
    )
    while True:
        line = header.last_line + reader.line_num + 1
        raw.clear()
        fault = None
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if len(raw) > 1:  # there is no telling how many rows the quotation swallowed
                raise _stray_quotation(path, line) from error
            cells = raw[0].rstrip("\r\n").split(header.separator)
            if header.separator != "\t":  # many programs write TSV with no quoting at all
                fault = 'has a stray quotation mark: inside a quoted cell, write it twice ("")'
        if header.separator == "\t" and _are_whole_rows(raw, len(header.names)):
            raise _stray_quotation(path, line)
        typed = "".join(raw).rstrip("\r\n")
        # A single column needs no separator, so a comma in it may be unquoted.
        is_split = len(header.names) == len(raw) == 1 and len(cells) > 1
        if any(map(str.strip, cells)) and typed not in top[:-1]:
            yield _Line(line, typed, [typed] if is_split else cells, fault)


def _are_whole_rows(lines: list[str], width: int) -> bool:
    """Prose has few tabs, so if each line of a quoted cell has a row's worth, they are rows."""
    first, *rest = lines
    tabs = [line.lstrip("\t").count("\t") for line in rest if line.strip()]  # not an indent
    return bool(tabs) and min(first.count("\t"), *tabs) >= max(width - 1, 1)


def _stray_quotation(path: Path, line: int) -> InputError:
    return InputError(
        f"{path} has a stray or unclosed quotation mark in the row at line {line}. Quote that "
        'cell, and write each mark inside it twice ("").',
        "bad_table",
    )
