"""Excel and OpenDocument workbooks, by calamine. A sheet is held in memory whole."""

import logging
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO
from zipfile import BadZipFile, ZipFile, is_zipfile
from zlib import error as ZlibError

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from stancetree.corpus.tables.cells import LONGEST_CELL
from stancetree.corpus.tables.columns import (
    ROWS_TO_HEADER,
    Columns,
    Header,
    Records,
    Unread,
    names_in,
)
from stancetree.corpus.tables.xlsx import UNSAVED, Xlsx
from stancetree.errors import InputError

log = logging.getLogger(__name__)

_Rows = list[tuple[int, list[Any]]]
_DAMAGED_ZIP = (BadZipFile, ZlibError, EOFError, OSError, RuntimeError)
_FORMULA = "a formula with no saved value: open the workbook in a spreadsheet program, and save it"


def workbook_records(file: BinaryIO, path: Path, columns: Columns) -> Records:
    """Read the first visible sheet that has the columns."""
    try:
        (_, names), *rows = _find_sheet(_sheets(file, path), path, columns)
    except InputError:
        raise
    except (*_DAMAGED_ZIP, CalamineError, LookupError, SyntaxError, ValueError) as error:
        raise InputError(
            f"{path} is not a whole Excel workbook, or has a password. Save it as .xlsx or CSV.",
            "bad_table",
        ) from error
    header = Header(names_in(_saved(names)), path, columns)
    for number, cells in rows:
        if header.gives_way_to(_saved(cells)):
            continue
        record = header.record(_saved(cells))
        if any(cells[header.places[field]] is UNSAVED for field in columns.required):
            yield "Row", number, Unread(f"has {_FORMULA}", record or {})
        elif record:
            yield "Row", number, record
    if cut := [number for number, cells in rows if any(map(_fills_a_cell, cells))]:
        log.warning(
            "Warning: Excel probably cut text at its limit of %s characters, in %d row(s), "
            "starting with row %d. Keep long articles in CSV or JSON Lines.",
            *(f"{LONGEST_CELL:,}", len(cut), cut[0]),
        )


def _saved(cells: list[Any]) -> list[Any]:
    return [None if cell is UNSAVED else cell for cell in cells]


def _fills_a_cell(cell: Any) -> bool:
    """Excel counts UTF-16 units, and some programs that write for it count characters."""
    if not isinstance(cell, str):
        return False
    return LONGEST_CELL in (len(cell), len(cell.encode("utf-16-le", "surrogatepass")) // 2)


def _find_sheet(sheets: Iterator[tuple[str, _Rows]], path: Path, columns: Columns) -> _Rows:
    """Return a sheet's rows from its header down."""
    fitting: list[tuple[str, _Rows]] = []
    seen, starts_unsaved = [], False
    for name, rows in sheets:
        starts_unsaved |= any(UNSAVED in cells for _, cells in rows[:1])
        top = [names_in(_saved(cells)) for _, cells in rows[:ROWS_TO_HEADER]]
        seen += top
        if (index := columns.header_among(top)) is not None:
            fitting.append((name, [] if fitting else rows[index:]))
    if not fitting and starts_unsaved:
        raise InputError(f"{path} has no header that can be read. It has {_FORMULA}.", "bad_table")
    if not fitting:
        raise columns.missing_from(path, seen)
    name, rows = fitting[0]
    if fitting[1:]:
        message = "Warning: %d sheets have the columns, and only the first, %r, is read."
        log.warning(message, len(fitting), name)
    if unsaved := [number for number, cells in rows if UNSAVED in cells]:
        log.warning("Warning: %d row(s), from row %d, have %s.", len(unsaved), unsaved[0], _FORMULA)
    return rows


def _sheets(file: BinaryIO, path: Path) -> Iterator[tuple[str, _Rows]]:
    xlsx = Xlsx(file, path)
    if _has_unsaved_ods_formula(file):
        log.warning("Warning: %r has %s.", str(path), _FORMULA)
    file.seek(0)
    book = CalamineWorkbook.from_filelike(file)
    for sheet in book.sheets_metadata:
        if (sheet.typ, sheet.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible):
            lost = xlsx.lost_cells(sheet.name)
            loaded = book.get_sheet_by_name(sheet.name, load_merged_cells=False)
            found = loaded.to_python(skip_empty_area=False)
            # A workbook has no whole numbers, and calamine gives an error such as #N/A as "".
            grid = [[None if cell == "" else _whole(cell) for cell in row] for row in found]
            width = max([*map(len, grid[:1]), *(column for _, column in lost)], default=0)
            grid += ([] for _ in range(len(grid), max(lost, default=[0])[0]))
            for cells in grid:
                cells += [None] * (width - len(cells))
            for (row, column), cell in lost.items():
                grid[row - 1][column - 1] = cell
            yield sheet.name, [row for row in enumerate(grid, start=1) if any(names_in(row[1]))]


def _has_unsaved_ods_formula(file: BinaryIO) -> bool:
    if not is_zipfile(file) or "content.xml" not in (archive := ZipFile(file)).namelist():
        return False
    cells = re.findall(rb"<table:table-cell [^<>]*/>", archive.read("content.xml"))
    return any(b" table:formula=" in cell and b":value-type=" not in cell for cell in cells)


def _whole(cell: Any) -> Any:
    return int(cell) if isinstance(cell, float) and cell.is_integer() and cell < 2**53 else cell
