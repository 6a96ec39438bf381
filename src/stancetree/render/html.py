"""A result, a comparison or shares, as one HTML file that needs nothing else."""

from stancetree.records.comparison import Comparison
from stancetree.records.result import Result
from stancetree.records.shares import Shares
from stancetree.render.pages import fill, report_assets
from stancetree.render.shares.formats import shares_html
from stancetree.render.switches import Switches

_MOST_UNITS_IN_A_NOTEBOOK = 1_000  # a notebook keeps every output in its own file


def to_html(report: Result | Comparison | Shares, *, off: Switches | None = None) -> str:
    """Write a whole page, with its style and script inside it. It makes no network request."""
    if isinstance(report, Shares):
        return shares_html(report)
    view = html_view(report, off)
    return fill("page.html", assets=report_assets(), title=report.claim, view=view)


def html_view(report: Result | Comparison, off: Switches | None = None) -> str:
    """Write only what goes inside `<main>`, for a page that has the report's assets."""
    if isinstance(report, Comparison):
        return fill("comparison.html", comparison=report, off=off or {})
    return fill("report.html", result=report, prefix="", entry=None, place=0, off=off or {})


def notebook_html(result: Result) -> str:
    """Write a plain summary, and under it the full report in a frame that keeps the two apart.

    A notebook that is not trusted drops the frame, and still shows the summary.
    """
    fits = len(result.units) <= _MOST_UNITS_IN_A_NOTEBOOK
    return fill("notebook.html", result=result, page=to_html(result) if fits else None)
