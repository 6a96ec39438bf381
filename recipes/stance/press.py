"""The press articles with our model-made labels, which are stored as ids and offsets."""

import gzip
import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

OWN_DATA = Path(__file__).parent / "data"
# The kinds of claim that a search matched to an article. The others were written for it.
MATCHED = ("nearest", "neighbour", "borrowed")
Row = dict[str, Any]


def json_lines(path: Path) -> list[Row]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file]


@cache
def _corpus(data: Path) -> dict[str, Row]:
    return {row["id"]: row for row in json_lines(data / "press" / "articles.jsonl.gz")}


def labelled_articles(data: Path, split: str) -> Iterator[Row]:
    """Yield each article's `id`, `genre` and `pairs`, with its `text`, `outlet` and `date`."""
    for row in json_lines(OWN_DATA / "press-labels.jsonl"):
        if row["split"] == split:
            article = _corpus(data)[row["id"]]
            yield row | {name: article[name] for name in ("text", "outlet", "date")}
