"""A corpus's rows as articles to rank, and the best of them as a table that `batch` reads."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from stancetree.corpus.pending import Pending, row_id
from stancetree.corpus.spreadsheet import BYTE_ORDER_MARK, csv_line, names_apart
from stancetree.corpus.tables.cells import as_text
from stancetree.errors import InputError
from stancetree.study.find.index import Article
from stancetree.study.find.ranking import Found
from stancetree.text.limits import check_article

FOUND_SUFFIXES = (".csv", ".jsonl", ".parquet")
_OURS = ("id", "score", "best_sentence", "text")
_TITLES = ("title", "headline")


@dataclass
class Skipped:
    count: int = 0
    first: InputError | None = None


def articles_of(corpus: Iterable[Pending], skipped: Skipped) -> Iterator[Article]:
    """Yield the articles that can be read, and count the rest in `skipped`."""
    for number, pending in enumerate(corpus, start=1):
        row = pending.as_row()
        name = row_id(row, number)
        try:
            if row.problem:
                raise row.problem
            check_article(text := row.fields.get("text"))
        except InputError as error:
            skipped.count += 1
            skipped.first = skipped.first or InputError(f"id {name}: {error}", error.code)
            continue
        titles = (as_text(cell) for key, cell in row.others.items() if key.lower() in _TITLES)
        yield Article(name, next(filter(str.strip, titles), ""), as_text(text), row.others)


def write_found(found: Sequence[Found], path: Path) -> None:
    carried = list(dict.fromkeys(name for own in found for name in own.article.columns))
    *first, last = _OURS
    names = [*first, *names_apart(carried, _OURS), last]
    rows: list[list[Any]] = [
        [article.id, score, best_sentence, *map(article.columns.get, carried), article.text]
        for article, score, best_sentence in found
    ]
    if path.suffix.lower() == ".parquet":
        import pyarrow as pa
        from pyarrow.parquet import write_table

        write_table(pa.table([_typed(column) for column in zip(*rows, strict=True)], names), path)
        return
    if path.suffix.lower() == ".csv":
        # A text is not cut to fit Excel, since `batch` would then judge only a part of it.
        lines = [BYTE_ORDER_MARK, *(csv_line(row, whole=True) for row in [names, *rows])]
    else:
        lines = [json.dumps(dict(zip(names, row, strict=True))) + "\n" for row in rows]
    path.write_bytes("".join(lines).encode())


def _typed(cells: Sequence[Any]) -> Any:
    """A column of mixed or nested values becomes text."""
    import pyarrow as pa

    kinds = {type(cell) for cell in cells if cell is not None}
    if kinds <= {bool} or (kinds <= {int, float} and all(abs(c or 0) <= 2**53 for c in cells)):
        return pa.array(cells)
    texts = [None if cell is None else as_text(cell).encode(errors="replace") for cell in cells]
    return pa.array(texts, pa.string())
