"""The server's own pages, which share the report's style and script."""

from functools import cache
from typing import Any

from stancetree import examples
from stancetree.corpus.spreadsheet import csv_file
from stancetree.readers.articles import ARTICLE_SUFFIXES
from stancetree.records.comparison import Comparison
from stancetree.records.result import Result
from stancetree.render.comparison import comparison_table
from stancetree.render.formats import written
from stancetree.render.html import html_view
from stancetree.render.pages import Assets, fill, report_assets

_EXAMPLE_CLAIM = "City buses should be free"


def policy() -> str:
    return f"{_assets().policy}; connect-src 'self'"


def home() -> str:
    example = {"claim": _EXAMPLE_CLAIM, "text": examples.free_buses()}
    suffixes = sorted(ARTICLE_SUFFIXES)
    return _page("home.html", "Where does the author stand?", example=example, suffixes=suffixes)


def docs(description: dict[str, Any]) -> str:
    return _page("docs.html", "The API", api=description)


def view_and_downloads(report: Result | Comparison) -> dict[str, Any]:
    """Send every form at once, since the server keeps nothing to make another from."""
    files = {"html": written(report, "html"), "json": written(report, "json")}
    if isinstance(report, Comparison):
        files["csv"] = csv_file(comparison_table(report))
    else:
        files["md"] = written(report, "markdown")
    return {"view": html_view(report), "files": files}


def _page(template: str, title: str, **values: Any) -> str:
    return fill(
        template, package=__package__, title=title, assets=_assets(), policy=policy(), **values
    )


@cache
def _assets() -> Assets:
    return report_assets().plus(__package__, "app.css", "home.js", "docs.js")
