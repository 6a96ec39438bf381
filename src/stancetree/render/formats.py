"""A result or a comparison in the format that a name stands for."""

import json

from stancetree.errors import InputError
from stancetree.records.comparison import Comparison
from stancetree.records.result import Result
from stancetree.render.comparison import render_comparison
from stancetree.render.html import to_html
from stancetree.render.markdown import to_markdown
from stancetree.render.text import render_text


def written(report: Result | Comparison, name: str) -> str:
    """Return a whole file's text, with its last line ending."""
    match name, report:
        case "json", _:
            return json.dumps(report.to_dict(), indent=2) + "\n"
        case "html", _:
            return to_html(report) + "\n"
        case "markdown", Result():
            return to_markdown(report)
        case "text", Result():
            return render_text(report) + "\n"
        case "text", Comparison():
            return render_comparison(report) + "\n"
    kind = type(report).__name__.lower()
    raise InputError(f"A {kind} has no {name} format. Use text or html.", "bad_option")
