"""Shares in the format that a name stands for."""

import json
from base64 import b64encode
from typing import Any

from stancetree.corpus.spreadsheet import BYTE_ORDER_MARK, csv_line
from stancetree.records.shares import Shares
from stancetree.render.pages import Assets, fill
from stancetree.render.shares import methods, wording
from stancetree.render.shares.figure import figure_svg
from stancetree.render.shares.text import render_shares


def written_shares(shares: Shares, name: str) -> str:
    """Return a whole file's text, with its last line ending."""
    match name:
        case "json":
            paper = {
                "methods": methods.methods_paragraph(shares),
                "references": methods.references(shares),
            }
            return json.dumps(shares.to_dict() | paper, indent=2) + "\n"
        case "csv":
            return tidy_csv(shares.to_rows())
        case "html":
            return shares_html(shares) + "\n"
    return render_shares(shares) + "\n"


def tidy_csv(rows: list[dict[str, Any]]) -> str:
    """R takes TRUE for a truth value. Excel needs the mark, which trips R, only beyond ASCII."""
    cells = (
        [str(own).upper() if type(own) is bool else own for own in row.values()] for row in rows
    )
    table = "".join(map(csv_line, [rows[0], *cells]))
    return BYTE_ORDER_MARK * (not table.isascii()) + table


def shares_html(shares: Shares) -> str:
    assets = Assets().plus("stancetree.render", "base.css", "shares.css")
    return fill("page.html", assets=assets, title="Shares of each stance", view=shares_view(shares))


def shares_view(shares: Shares) -> str:
    """Write only what goes inside `<main>`, for a page that has `base.css` and `shares.css`."""
    # As an image, the figure keeps its own styles under the page's content security policy.
    figure = b64encode(figure_svg(shares).encode()).decode()
    return fill("shares.html", shares=shares, figure=figure, words=wording, methods=methods)
