"""The shares as a page and as files, corrected by whatever labels there are by now."""

import shlex
from pathlib import Path
from typing import Any, Literal, get_args
from urllib.parse import urlencode

from fastapi import Response
from pydantic import BaseModel

from stancetree.corpus.dates import HOW_TO_SAY_ORDER, DateOrder
from stancetree.errors import InputError
from stancetree.records.shares import Period, Shares, Subject
from stancetree.render.shares.figure import figure_bytes
from stancetree.render.shares.formats import shares_view, written_shares
from stancetree.server.pages import page
from stancetree.server.study.labels import LabelFiles
from stancetree.study.groups import Grouping
from stancetree.study.results import Results
from stancetree.study.shares import count_shares

Download = Literal["csv", "json", "html", "svg", "pdf", "png"]
_MOST_GROUPS_SHOWN = 1_000


class SharesQuery(BaseModel):
    """The form's choices. One that is left alone is sent as an empty string."""

    by: list[str] = []
    over: str = ""
    every: Period = "year"
    dates: Literal["", DateOrder] = ""
    of: Subject = "authors"
    uncorrected: bool = False

    def grouping(self, results: Results) -> Grouping:
        by = list(filter(None, self.by))
        timing: tuple[Any, ...] = (self.over, self.every, self.dates or None) if self.over else ()
        return Grouping.of(results, by, *timing)

    @property
    def wants_labels(self) -> bool:
        return self.of == "authors" and not self.uncorrected


def shares_page(results: Results, labels: LabelFiles, query: SharesQuery) -> Response:
    values: dict[str, Any] = {"version": labels.version(), "view": "", "error": None}
    try:
        shares = _counted(results, labels, query)
        values["command"] = _command(results, labels, query)
        if len(shares.groups) <= _MOST_GROUPS_SHOWN:
            values["view"] = shares_view(shares)
        else:
            values["error"] = f"{len(shares.groups):,} groups are too many to show. See the CSV."
    except InputError as error:
        values["error"] = str(error).replace(HOW_TO_SAY_ORDER, "under “3/4/2021 is”, above")
    return page(
        "study/shares.html",
        "Shares",
        **values,
        study=results,
        query=query,
        address=urlencode(query.model_dump(exclude_defaults=True), doseq=True),
        periods=get_args(Period),
        orders=get_args(DateOrder),
        downloads=get_args(Download),
    )


def shares_file(results: Results, labels: LabelFiles, query: SharesQuery, suffix: str) -> Response:
    shares = _counted(results, labels, query)
    is_figure = suffix in ("svg", "pdf", "png")
    content = figure_bytes(shares, suffix) if is_figure else written_shares(shares, suffix)
    # The link names the file, so that no user's text goes in a header.
    return Response(content, 200, {"Content-Disposition": "attachment"}, "application/octet-stream")


def _counted(results: Results, labels: LabelFiles, query: SharesQuery) -> Shares:
    codings = labels.codings() if query.wants_labels else None
    return count_shares(results, query.grouping(results), codings, of=query.of)


def _command(results: Results, labels: LabelFiles, query: SharesQuery) -> str:
    grouping = query.grouping(results)
    options: list[tuple[str, str | Path | None]] = [("--by", name) for name in grouping.by]
    if grouping.over:
        options += [("--over", grouping.over), ("--every", query.every), ("--dates", query.dates)]
    options += [("--of", query.of)] * (query.of != "authors")
    options += [("--coded", path) for path in labels.with_labels()] if query.wants_labels else []
    words = [str(word) for option in options if option[1] for word in option]
    return shlex.join(["stancetree", "shares", results.name, *words])
