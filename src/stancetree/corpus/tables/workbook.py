"""Excel workbooks, a row at a time."""

import logging
import re
import sqlite3
import warnings
import zlib
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO
from zipfile import BadZipFile, ZipFile

from openpyxl.cell.text import Text
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.escape import unescape
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS
from openpyxl.xml.functions import iterparse

from stancetree.corpus.tables.cells import LONGEST_CELL
from stancetree.corpus.tables.columns import ROWS_TO_HEADER, Columns, Header, Records, names_in
from stancetree.errors import InputError

log = logging.getLogger(__name__)

# XML parsers raise kinds of SyntaxError.
_DAMAGE = (BadZipFile, zlib.error, EOFError, LookupError, OSError, SyntaxError, TypeError)
_HARMLESS_SIZE, _MOST_EXPANSION = 100_000_000, 200


class _Reader(ExcelReader):  # type: ignore[misc]
    """Keeps the workbook's strings, which are all of its articles, on disk and not in a list."""

    def __init__(self, file: BinaryIO, store: sqlite3.Connection) -> None:
        super().__init__(file, read_only=True, data_only=True, keep_links=False)
        self._store, self.shared_strings = store, self

    def read_strings(self) -> None:
        self._store.execute("CREATE TABLE strings (text)")
        if (part := self.package.find(SHARED_STRINGS)) is None:
            return
        with self.archive.open(part.PartName[1:]) as source:
            events = iterparse(source, events=("start", "end"))
            _, root = next(events)
            for event, node in events:
                if event == "end" and node.tag == f"{{{SHEET_MAIN_NS}}}si":
                    text = Text.from_tree(node).content
                    self._store.execute("INSERT INTO strings VALUES (?)", [text])
                    root.clear()

    def __getitem__(self, index: int) -> Any:
        found = self._store.execute("SELECT text FROM strings WHERE rowid = ?", [index + 1])
        return found.fetchone()[0]


def workbook_records(file: BinaryIO, path: Path, columns: Columns) -> Records:
    """Read the first visible sheet that has the columns."""
    cut = []
    try:
        with closing(sqlite3.connect("")) as store:
            reader = _Reader(file, store)
            _check_expansion(reader.archive, path)
            with warnings.catch_warnings(action="ignore"):  # of styles that it does not know
                reader.read()
            sheet, header_row, names = _find_sheet(reader.wb.worksheets, path, columns)
            header = Header(names, path, columns)
            for number, cells in _rows(sheet):
                # A sheet leaves out the empty cells at the end of a row.
                padded = cells + [None] * (len(names) - len(cells))
                if number > header_row and (record := header.record(padded)):
                    if any(map(_fills_a_cell, cells)):
                        cut.append(number)
                    yield "Row", number, record
    except InputError:
        raise
    except (*_DAMAGE, ValueError) as error:
        raise InputError(
            f"{path} is not a whole Excel workbook. Save it as .xlsx or CSV.", "bad_table"
        ) from error
    if cut:
        log.warning(
            "Warning: Excel probably cut text at its limit of %s characters, in %d row(s), "
            "starting with row %d. Keep long articles in CSV or JSON Lines.",
            f"{LONGEST_CELL:,}",
            len(cut),
            cut[0],
        )


def _fills_a_cell(cell: Any) -> bool:
    """Excel counts UTF-16 units, and some programs that write for it count characters."""
    if not isinstance(cell, str):
        return False
    return LONGEST_CELL in (len(cell), len(cell.encode("utf-16-le", "surrogatepass")) // 2)


def _check_expansion(archive: ZipFile, path: Path) -> None:
    for part in archive.infolist():
        if part.file_size > max(_HARMLESS_SIZE, _MOST_EXPANSION * part.compress_size):
            raise InputError(
                f"{path} expands to over {_MOST_EXPANSION} times its size. Save it as CSV.",
                "file_too_large",
            )


def _find_sheet(sheets: list[Any], path: Path, columns: Columns) -> tuple[Any, int, list[str]]:
    fitting, seen = [], []
    for sheet in (sheet for sheet in sheets if sheet.sheet_state == "visible"):
        named = ((number, names_in(cells)) for number, cells in _rows(sheet))
        top = list(islice((row for row in named if any(row[1])), ROWS_TO_HEADER))
        seen += [names for _, names in top]
        if (index := columns.header_among(names for _, names in top)) is not None:
            fitting.append((sheet, *top[index]))
    if not fitting:
        raise columns.missing_from(path, seen)
    if len(fitting) > 1:
        log.warning(
            "Warning: %d sheets have the columns, and only the first, %r, is read.",
            len(fitting),
            fitting[0][0].title,
        )
    return fitting[0]


def _rows(sheet: Any) -> Iterator[tuple[int, list[Any]]]:
    sheet.reset_dimensions()  # some programs state a size that leaves rows out
    for number, cells in enumerate(sheet.iter_rows(), start=1):
        yield number, [_value(cell) for cell in cells]


def _value(cell: Any) -> Any:
    if cell.data_type == "e":  # such as #N/A
        return None
    if isinstance(cell.value, str):
        return unescape(cell.value)  # Excel stores a carriage return as _x000D_
    if type(cell.value) is int and re.fullmatch("00+", cell.number_format):
        return str(cell.value).zfill(len(cell.number_format))  # 7, shown as 007
    return cell.value
