"""CSV that a spreadsheet opens correctly, in which users' text is never a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import Any

from stancetree.corpus.tables.cells import LONGEST_CELL, as_text

BYTE_ORDER_MARK = "\ufeff"  # without it, Excel reads UTF-8 as the system's code page
CUT_MARK = " [cut to fit Excel]"
_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
_NEGATIVE_NUMBER = re.compile(r"-[0-9]+(\.[0-9]+)?([eE][+-]?[0-9]+)?")
_UNWRITABLE = re.compile("[\x00\ud800-\udfff]")


def csv_line(values: Iterable[Any], *, whole: bool = False) -> str:
    """Return one row of JSON values, with its line ending. A cell fits Excel, unless `whole`.

    >>> csv_line(["=1+1", -2.5, None, "007"])
    "'=1+1,-2.5,,007\\r\\n"
    """
    line = io.StringIO()
    cells = map(_inert, values)
    csv.writer(line).writerow(cells if whole else map(_fitted, cells))
    return line.getvalue()


def csv_file(rows: Iterable[Iterable[Any]]) -> str:
    return BYTE_ORDER_MARK + "".join(map(csv_line, rows))


def is_too_long(value: Any) -> bool:
    return _fitted(cell := _inert(value)) != cell


def names_apart(carried: Sequence[str], ours: Sequence[str]) -> list[str]:
    """Rename the columns that clash with ours, in any letter case, as spreadsheets ignore it.

    >>> names_apart(["year", "Stance", "input_stance"], ["stance"])
    ['year', 'input_input_Stance', 'input_stance']
    """
    taken = {name.lower() for name in (*ours, *carried)}
    names = []
    for name in carried:
        if name.lower() in ours:
            while name.lower() in taken:
                name = f"input_{name}"
            taken.add(name.lower())
        names.append(name)
    return names


def _inert(value: Any) -> str:
    cell = _UNWRITABLE.sub("\ufffd", as_text(value))
    return f"'{cell}" if _FORMULA.match(cell) and not _NEGATIVE_NUMBER.fullmatch(cell) else cell


def _fitted(cell: str) -> str:
    units = cell.encode("utf-16-le")
    if len(units) <= 2 * LONGEST_CELL:
        return cell
    return units[: 2 * (LONGEST_CELL - len(CUT_MARK))].decode("utf-16-le", "ignore") + CUT_MARK
