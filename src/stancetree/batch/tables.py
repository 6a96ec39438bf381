"""Rows from JSON Lines, CSV or TSV, as people and spreadsheets save them."""

import csv
import io
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any

from stancetree.errors import InputError
from stancetree.text.reading import read_text

# Each field's column goes by the first of these names that the table has, in any letter case.
COLUMN_NAMES = {
    "id": ("id",),
    "claim": ("claim", "headline"),
    "text": ("text", "article", "body", "articlebody"),
    "label": ("label", "stance"),
    "body id": ("bodyid",),
}
_JSON_ARRAY = re.compile(r"\s*\[\s*\{")
_SEPARATORS = ",\t;|"
_ROWS_ABOVE_HEADER = 20


@dataclass(frozen=True)
class Row:
    """`fields` holds the columns that were asked for, and `others` the rest."""

    line: int
    fields: dict[str, Any] = field(default_factory=dict)
    others: dict[str, Any] = field(default_factory=dict)
    problem: InputError | None = None


def read_table(path: Path, required: Sequence[str], optional: Sequence[str] = ()) -> list[Row]:
    """Return every row that is not blank. One that cannot be read has a `problem`."""
    text = read_text(path)
    if _JSON_ARRAY.match(text):
        raise InputError(f"{path} is a JSON array. Save it with one object a line.", "bad_table")
    if text.lstrip().startswith("{") or path.suffix.lower() in (".jsonl", ".ndjson", ".json"):
        records = _json_records(text)
    else:
        records = _delimited_records(text, path, required)
    rows = [_row(line, record, required, optional) for line, record in records]
    if not rows:
        raise InputError(f"{path} has no rows.", "empty_table")
    if all(row.problem for row in rows):
        raise InputError(f"{path} has no usable row. {rows[0].problem}", "bad_table")
    return rows


def _row(
    line: int, record: dict[str, Any] | str, required: Sequence[str], optional: Sequence[str]
) -> Row:
    if isinstance(record, str):
        return Row(line, problem=InputError(f"Line {line} {record}.", "bad_row"))
    columns = _find_columns(list(record), [*required, *optional])
    fields = {name: record.pop(column) for name, column in columns.items()}
    missing = [name for name in required if fields.get(name) is None]
    problem = InputError(f"Line {line} has no {missing[0]}.", "missing_field") if missing else None
    return Row(line, fields, record, problem)


def _find_columns(header: Sequence[str], wanted: Sequence[str]) -> Mapping[str, str]:
    plain = {re.sub(r"[\s_-]", "", column).lower(): column for column in reversed(header)}
    return {
        name: plain[alias]
        for name in wanted
        for alias in reversed(COLUMN_NAMES.get(name, (name,)))
        if alias in plain
    }


def _json_records(text: str) -> Iterator[tuple[int, dict[str, Any] | str]]:
    for number, line in enumerate(io.StringIO(text, newline=None), start=1):
        if not line.strip():
            continue
        try:
            # NaN is how pandas users' missing cells arrive, and is not valid in our output.
            record = json.loads(line, parse_constant=lambda _: None)
        except (ValueError, RecursionError):
            record = None
        yield number, record if isinstance(record, dict) else "is not one whole JSON object"


def _delimited_records(
    text: str, path: Path, required: Sequence[str]
) -> Iterator[tuple[int, dict[str, Any] | str]]:
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    lines = io.StringIO(text, newline="")
    header_line, separator, header = _find_header(lines, path, required)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = header_line + 1
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells[len(header) :]):
                yield line, f"has more cells than the header: quote text that holds a {separator!r}"
            elif any(cell.strip() for cell in cells):
                yield line, dict(zip(header, cells, strict=False))
            line = header_line + reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"{path} has a stray or unclosed quotation mark in the row at line {line}.", "bad_table"
        ) from error


def _find_header(
    lines: Iterator[str], path: Path, required: Sequence[str]
) -> tuple[int, str, list[str]]:
    """Consume lines up to the first that names the required columns, under any separator."""
    for number, line in enumerate(islice(lines, _ROWS_ABOVE_HEADER), start=1):
        for separator in _SEPARATORS:
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            header = [cell.strip() for cell in cells]
            if len(_find_columns(header, required)) == len(required):
                if twice := [name for name in header if name and header.count(name) > 1]:
                    raise InputError(f"{path} has two columns named {twice[0]!r}.", "bad_table")
                return (
                    number,
                    separator,
                    [name or f"column {n}" for n, name in enumerate(header, 1)],
                )
    raise InputError(
        f"{path} needs a header row with the columns: {', '.join(required)}.", "missing_column"
    )
