"""A report as the page shows it, and as the files that the page offers."""

import json
from typing import Any

from stancetree.corpus.spreadsheet import csv_file
from stancetree.errors import InputError
from stancetree.records.comparison import Comparison
from stancetree.records.result import Result
from stancetree.render.comparison import comparison_table
from stancetree.render.html import html_view, to_html
from stancetree.render.markdown import to_markdown
from stancetree.render.switches import Switches, note, switched_off


def view_and_files(report: Result | Comparison) -> dict[str, Any]:
    """Send every form at once, so that they can be saved after the server has stopped."""
    return {"view": html_view(report), "files": files_of(report, {})}


def files_of(report: Result | Comparison, off: Switches) -> dict[str, str]:
    """Return each file's text under its suffix. Switches add to the model's own figures."""
    saved, notes = report.to_dict(), {}
    for place, units in off.items():
        result = _result_at(report, place)
        if result is None or not set(units) <= set(range(len(result.units))):
            raise InputError("What is switched off is not in this report.", "bad_field")
        own = saved if report is result else saved["articles"][place]["result"]
        own["switched_off"], notes[place] = switched_off(result, units), note(result, units)
    files = {"html": to_html(report, off=off) + "\n", "json": json.dumps(saved, indent=2) + "\n"}
    if isinstance(report, Result):
        return files | {"md": to_markdown(report, off=off.get(0, ()))}
    header, *rows = comparison_table(report)
    if notes:
        header.append("switched_off")
        rows = [[*row, notes.get(place)] for place, row in enumerate(rows)]
    return files | {"csv": csv_file([header, *rows])}


def _result_at(report: Result | Comparison, place: int) -> Result | None:
    results = [report] if isinstance(report, Result) else [own.result for own in report.articles]
    return dict(enumerate(results)).get(place)
