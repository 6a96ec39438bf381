"""One row's report. Whole results are too large to hold, so each is read when it is opened."""

import json
from contextlib import suppress
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import Any

from fastapi import Response

from stancetree.errors import InputError
from stancetree.records.result import Result
from stancetree.render.html import html_view
from stancetree.render.saved import open_saved
from stancetree.server.pages import page
from stancetree.study.results import Results
from stancetree.text.paragraphs import split_paragraphs


class Reports:
    def __init__(self, results: Results) -> None:
        self.results, self._path = results, Path(results.name)

    def whole(self, place: int) -> Result | None:
        """Return None if the output does not have it: a CSV, a brief one, or one since changed."""
        row = self.results.rows[place]
        read = self._parquet_row if self._path.suffix.lower() == ".parquet" else self._json_line
        with suppress(InputError, OSError, LookupError, TypeError, ValueError):
            found = open_saved(stored := read(row.line - 1))
            is_same = (str(stored["id"]), found.claim) == (row.id, row.claim)
            return found if is_same and isinstance(found, Result) else None
        return None

    @cached_property
    def _line_starts(self) -> list[int]:
        with self._path.open("rb") as file:
            return list(accumulate(map(len, file), initial=0))

    def _json_line(self, index: int) -> dict[str, Any]:
        with self._path.open("rb") as file:
            file.seek(self._line_starts[index])
            return dict(json.loads(file.readline()))

    def _parquet_row(self, index: int) -> dict[str, Any]:
        import pyarrow.parquet as pq

        with pq.ParquetFile(self._path) as table:
            group = 0
            while index >= (size := table.metadata.row_group(group).num_rows):
                group, index = group + 1, index - size
            [stored] = table.read_row_group(group).slice(index, 1).to_pylist()
        return dict(stored, model=json.loads(stored["model"]))


def row_page(reports: Reports, place: int) -> Response:
    results, whole = reports.results, reports.whole(place)
    text = "" if whole else results.text(place) or ""
    return page(
        "study/row.html",
        results.title(place) or results.rows[place].id,
        study=results,
        place=place,
        view=whole and html_view(whole),
        paragraphs=[text[start:end] for start, end in split_paragraphs(text)],
    )
