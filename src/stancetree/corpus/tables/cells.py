"""A cell from any format as a JSON value, and a JSON value as text."""

import json
import math
from datetime import date, datetime, time
from typing import Any, Self

LONGEST_CELL = 32_767  # in UTF-16 units; Excel spills a longer cell into the rows below


class Literal(float):
    """A JSON number that remembers its spelling, since the id 1e3 is not the id 1000.0."""

    spelling: str

    def __new__(cls, spelling: str) -> Self:
        number = super().__new__(cls, spelling)
        number.spelling = spelling
        return number


def plain(cell: Any, *, as_typed: bool = False) -> Any:
    """Dates become ISO text, and NaN, which is how pandas marks a missing cell, becomes None.

    >>> plain([date(2020, 1, 31), math.nan]), plain(Literal("1e3"), as_typed=True)
    (['2020-01-31', None], '1e3')
    """
    match cell:
        case Literal() if as_typed:
            return cell.spelling
        case float() if as_typed and cell.is_integer():
            return int(cell)  # pandas makes floats of whole ids if one is missing
        case float():
            return float(cell) if math.isfinite(cell) else None
        case None | str() | int():
            return cell
        case dict():
            return {str(name): plain(inner) for name, inner in cell.items()}
        case list() | tuple():
            return [plain(inner) for inner in cell]
        case bytes():
            return cell.decode(errors="backslashreplace")
        case datetime() if cell.time() == time() and cell.tzinfo is None:
            return cell.date().isoformat()
        case date() | time():
            return cell.isoformat()
    return str(cell)


def as_text(value: Any) -> str:
    """Text stays as it is, None is empty, and anything else is written as JSON."""
    if value is None:
        return ""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def is_blank(cell: Any) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())
