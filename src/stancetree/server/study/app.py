"""The study's routes. They load no model."""

from typing import Annotated

from fastapi import FastAPI, Query, Request, Response

from stancetree.server.app import guarded_app
from stancetree.server.errors import Refusal
from stancetree.server.guard import Hosts, Limits
from stancetree.server.pages import page
from stancetree.server.study.coding import Label, Sample, coding_page
from stancetree.server.study.listing import Listing, RowsQuery, rows_page
from stancetree.server.study.reports import Reports, row_page
from stancetree.server.study.shares import Download, SharesQuery, shares_file, shares_page

_LARGEST_BODY = 10_000  # a label is all that is ever sent


def create_study_app(sample: Sample, hosts: Hosts | None = None) -> FastAPI:
    """Routes that count or search are not async, and so run on threads."""
    results, labels = sample.results, sample.labels
    app = guarded_app(
        hosts,
        Limits(files_body=_LARGEST_BODY),
        lambda message: page("study/error.html", "Error", study=results, message=message),
    )
    listing, reports = Listing(results), Reports(results)

    @app.get("/")
    def shares(query: Annotated[SharesQuery, Query()]) -> Response:
        return shares_page(results, labels, query)

    @app.get("/shares.{suffix}")
    def download(suffix: Download, query: Annotated[SharesQuery, Query()]) -> Response:
        return shares_file(results, labels, query, suffix)

    @app.get("/rows")
    def rows(query: Annotated[RowsQuery, Query()]) -> Response:
        return rows_page(listing, query)

    @app.get("/rows/{number}")
    def row(number: int) -> Response:
        if not 1 <= number <= len(results.rows):
            raise Refusal(404, "not_found", f"{results.name} has no row {number}.")
        return row_page(reports, number - 1)

    @app.get("/code")
    def code(coder: str = "", item: int | None = None) -> Response:
        return coding_page(sample, coder, item)

    @app.get("/labels/version")
    def version() -> str:
        return labels.version()

    @app.post("/labels")
    def label(body: Label, request: Request) -> dict[str, bool]:
        _refuse_other_sites(request)
        sample.save(body)
        return {"saved": True}

    return app


def _refuse_other_sites(request: Request) -> None:
    """The guard already makes a browser ask first. This holds even if a proxy answers yes."""
    host = request.headers["host"]
    is_ours = request.headers.get("origin", host).split("://")[-1] == host
    if not is_ours and request.headers.get("sec-fetch-site") != "same-origin":
        raise Refusal(403, "other_site", "Only this server's own page can save a label.")
