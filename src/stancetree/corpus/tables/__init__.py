"""Rows from CSV, TSV, JSON, JSON Lines, Parquet or a workbook, as people and programs save them."""

import gzip
import re
import shutil
import tempfile
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from io import TextIOWrapper
from pathlib import Path
from typing import Any, BinaryIO, cast

from stancetree.corpus.tables.cells import plain
from stancetree.corpus.tables.columns import Columns, Records, Unread
from stancetree.corpus.tables.delimited import delimited_records
from stancetree.corpus.tables.objects import LINE_SUFFIXES, json_records
from stancetree.errors import InputError
from stancetree.readers.files import encoding_of, open_file
from stancetree.records.document import Document

_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
TABLE_SUFFIXES = (".csv", ".tsv", ".json", *LINE_SUFFIXES, ".parquet", *_WORKBOOKS)
_REFUSED = {b"\x1f\x8b": "compressed", b"%PDF-": "a PDF"}
_JSON_START = re.compile(r"\s*(\{|\[\s*[{\]])")
_SAMPLE = 2**20


@dataclass(frozen=True)
class Row:
    """`fields` holds the columns that were asked for, and `others` the rest, as JSON values.

    A row that stands for an article's file has its `document`, with the pages and the warnings.
    """

    line: int
    fields: dict[str, Any] = field(default_factory=dict)
    others: dict[str, Any] = field(default_factory=dict)
    problem: InputError | None = None
    document: Document | None = None


def read_table(
    path: Path,
    required: Sequence[str],
    optional: Sequence[str] = (),
    *,
    chosen: Mapping[str, str] | None = None,
    skipped: Sequence[str] = (),
) -> Iterator[Row]:
    """Lazily yield every row that is not blank. One that cannot be read has a `problem`.

    `chosen` gives a field's column, in place of its common names. `skipped` names nested columns
    that are too costly to read for nothing.

    Raises:
        InputError: The file cannot be read to its end, or proves there to have no usable row.
    """
    columns = Columns(required, optional, chosen or {}, skipped)
    usable, problem = False, None
    with ExitStack() as stack:
        file = stack.enter_context(open_file(path))
        if not file.seekable():
            pipe, file = file, stack.enter_context(tempfile.TemporaryFile())
            shutil.copyfileobj(pipe, file)
            file.seek(0)
        read = _gzipped_records if path.suffix.lower() == ".gz" else _records
        for noun, number, record in read(file, path, columns):
            row = _row(f"{noun} {number}", number, record, columns)
            usable, problem = usable or not row.problem, problem or row.problem
            yield row
    if problem and not usable:
        raise InputError(f"{path} has no usable row. {problem}", problem.code)
    if not usable:
        raise InputError(f"{path} has no rows.", "empty_table")


def _row(where: str, line: int, record: dict[str, Any] | Unread, columns: Columns) -> Row:
    if isinstance(record, Unread):
        kept = _row(where, line, record.cells, columns)
        return replace(kept, problem=InputError(f"{where} {record.cause}.", "bad_row"))
    found = columns.find(list(record))
    fields = {name: plain(record[column], as_typed=name == "id") for name, column in found.items()}
    others = {name: plain(cell) for name, cell in record.items() if name not in found.values()}
    missing = [columns.label(name) for name in columns.required if fields.get(name) is None]
    problem = InputError(f"{where} has no {missing[0]}.", "missing_field") if missing else None
    return Row(line, fields, others, problem)


def _records(file: BinaryIO, path: Path, columns: Columns) -> Records:
    """Choose a reader by what the file holds, since a suffix is often wrong."""
    start = file.read(8)
    file.seek(0)
    for signature, kind in _REFUSED.items():
        if start.startswith(signature):
            raise InputError(f"{path} is {kind}. Save it as plain .xlsx or CSV.", "bad_table")
    if start.startswith(b"PAR1"):
        from stancetree.corpus.tables.parquet import parquet_records

        return parquet_records(file, path, columns)
    if start.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        from stancetree.corpus.tables.workbook import workbook_records

        return workbook_records(file, path, columns)
    return _text_records(file, path, columns)


def _gzipped_records(file: BinaryIO, path: Path, columns: Columns) -> Records:
    try:
        yield from _text_records(cast(BinaryIO, gzip.GzipFile(fileobj=file)), path, columns)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{path} cannot be unpacked: {error}.", "bad_table") from error


def _text_records(file: BinaryIO, path: Path, columns: Columns) -> Records:
    encoding = encoding_of(_telling_sample(file), str(path))
    try:
        with TextIOWrapper(file, encoding, newline="") as text:
            head = text.read(_SAMPLE)
            text.seek(0)
            if "\x00" in head.partition("\n")[0]:
                raise InputError(f"{path} is a binary file: it has NUL bytes.", "binary_file")
            if _JSON_START.match(head) or path.suffix.lower() in (".json", *LINE_SUFFIXES):
                yield from json_records(text, path, columns)
            else:
                yield from delimited_records(text, head, path, columns)
    except UnicodeError as error:
        raise InputError(
            f"{path} is in an unknown encoding, or changes encoding. Save it as UTF-8.",
            "bad_table",
        ) from error


def _telling_sample(file: BinaryIO) -> bytes:
    """Return the first block that is not all ASCII, extended to end on a whole character."""
    while (block := file.read(_SAMPLE)) and block.isascii():
        pass
    sample = bytearray(block)
    while not sample[-2:].isascii() and (more := file.read(2)):
        sample += more
    file.seek(0)
    return bytes(sample)
