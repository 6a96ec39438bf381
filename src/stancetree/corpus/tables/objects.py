"""JSON Lines, and JSON as an array of rows or as one object."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, TextIO

from stancetree.corpus.tables.cells import Literal, is_blank
from stancetree.corpus.tables.columns import Columns, Records, Unread
from stancetree.errors import InputError

LINE_SUFFIXES = (".jsonl", ".ndjson")
_DECODER = json.JSONDecoder(parse_float=Literal, strict=False)
_QUICK_DECODER = json.JSONDecoder(strict=False)
_BETWEEN_ITEMS = re.compile(r"[\s,]*")
_BLOCK = 2**16
_DEEPEST = 100


def json_records(text: TextIO, path: Path, columns: Columns) -> Records:
    items: Iterable[Any]
    if text.read(_BLOCK).lstrip().startswith("["):
        noun, items = "Row", _array_items(text, path)
    elif path.suffix.lower() in LINE_SUFFIXES or _has_a_row_a_line(text):
        noun, items = "Line", (_line_item(line, columns) if line.strip() else {} for line in text)
    else:
        noun, items = "Row", _object_items(text, path, columns)
    text.seek(0)
    for number, item in enumerate(items, start=1):
        if not isinstance(item, dict):
            advice = ": save the rows as an array of objects" * (noun == "Row")
            yield noun, number, Unread(f"is not one whole JSON object{advice}", {})
            continue
        item = {name: cell for name, cell in item.items() if name not in columns.skipped}
        if _is_too_deep(item):
            yield noun, number, Unread(f"is nested more than {_DEEPEST} deep", {})
        elif not all(map(is_blank, item.values())):
            columns.check_unambiguous(list(item), path)
            yield noun, number, item


def _line_item(line: str, columns: Columns) -> Any:
    """Keeping every number's spelling is slow, and only an id needs it."""
    line = line.lstrip("\ufeff")
    item = _parsed(line, _QUICK_DECODER)
    name = columns.find(list(item)).get("id") if isinstance(item, dict) else None
    return _parsed(line) if name is not None and isinstance(item[name], float) else item


def _parsed(text: str, decoder: json.JSONDecoder = _DECODER) -> Any:
    try:
        return decoder.decode(text)
    except (ValueError, RecursionError):
        return None


def _is_too_deep(item: Any, depth: int = 0) -> bool:
    inner = item.values() if isinstance(item, dict) else item if isinstance(item, list) else ()
    return depth > _DEEPEST or any(_is_too_deep(value, depth + 1) for value in inner)


def _has_a_row_a_line(text: TextIO) -> bool:
    text.seek(0)
    lines = list(islice(filter(str.strip, text), 2))
    return not lines or (len(lines) == 2 and _parsed(lines[0]) is not None)


def _array_items(text: TextIO, path: Path) -> Iterator[Any]:
    """Hold one item at a time. Unlike ijson, this reads Python's NaN and keeps 1e3 as typed."""
    pending, done = text.read(_BLOCK).lstrip()[1:], 0
    while not (pending := _BETWEEN_ITEMS.sub("", pending, count=1)).startswith("]"):
        try:
            item, end = _DECODER.raw_decode(pending)
        except (ValueError, RecursionError) as error:
            if not (more := text.read(max(_BLOCK, len(pending)))):
                raise InputError(
                    f"{path} is not valid JSON: it is broken or cut short at row {done + 1}.",
                    "bad_table",
                ) from error
            pending += more
        else:
            yield item
            pending, done = pending[end:], done + 1
    if (pending[1:] + text.read(_BLOCK)).strip():
        raise InputError(
            f"{path} goes on after its JSON array. Put all the rows in one.", "bad_table"
        )


def _object_items(text: TextIO, path: Path, columns: Columns) -> Iterator[Any]:
    """An object holds rows by their ids, or columns as pandas writes them, or rows; or is one."""
    try:
        whole = _DECODER.decode(text.read())
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid JSON: {error}.", "bad_table") from error
    if not isinstance(whole, dict) or not whole:
        yield whole
        return
    is_row, kinds = columns.are_in(list(whole)), {type(value) for value in whole.values()}
    has_rows = any(isinstance(own, dict) and columns.are_in(list(own)) for own in whole.values())
    lists = [v for v in whole.values() if isinstance(v, list) and v and isinstance(v[0], dict)]
    if has_rows and (kinds == {dict} or not (is_row or lists)):
        for key, row in whole.items():
            is_nameless = isinstance(row, dict) and "id" not in map(str.lower, row)
            yield {"id": key} | row if is_nameless else row
    elif is_row and kinds == {dict}:
        for key in dict.fromkeys(key for column in whole.values() for key in column):
            yield {name: column.get(key) for name, column in whole.items()}
    elif is_row and kinds == {list} and len({len(own) for own in whole.values()}) == 1:
        yield from (dict(zip(whole, row, strict=True)) for row in zip(*whole.values(), strict=True))
    elif is_row or len(lists) == 1:
        yield from [whole] if is_row else lists[0]
    else:
        missing = next(name for name in columns.required if name not in columns.find(list(whole)))
        raise InputError(
            f"{path} has no {columns.label(missing)} where one is expected. Save it as an array "
            "of objects, one for each row.",
            "missing_field",
        )
