"""The routes. Those under /v1, and /health, are the stable API; the rest serve the page."""

from importlib.metadata import version
from typing import Any

from fastapi import FastAPI, Request, Response

from stancetree.detector import Detector
from stancetree.server import pages
from stancetree.server.bodies import (
    Compared,
    CompareRequest,
    Explained,
    ExplainRequest,
    Failure,
    Health,
    example_answers,
)
from stancetree.server.errors import ErrorPage, answer_errors
from stancetree.server.guard import Guard, Hosts, Limits
from stancetree.server.home.routes import home_routes
from stancetree.server.worker import Worker, compared
from stancetree.text.limits import check_article, check_claim

_FAILURES: dict[int | str, dict[str, Any]] = {
    status: {"model": Failure, "description": description}
    for status, description in {
        400: "The body is not JSON, or the Host header is not this server's.",
        413: "The body, or the article, is too large.",
        415: "The Content-Type is not application/json.",
        422: "A field is missing, unknown or unusable.",
        503: "Too many requests are waiting. Try again after Retry-After seconds.",
    }.items()
}


def guarded_app(
    hosts: Hosts | None, limits: Limits | None, error_page: ErrorPage | None = None
) -> FastAPI:
    """What every server has: the guard, plain errors, the scripts and /health."""
    app = FastAPI(
        title="stancetree",
        summary="Where an article's author stands on a claim, and the sentences that show it.",
        version=version("stancetree"),
        docs_url=None,  # FastAPI's own pages load their scripts from the internet
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.add_middleware(Guard, hosts or Hosts(), limits or Limits(), pages.policy())
    answer_errors(app, error_page)
    app.add_api_route("/static/{name}", pages.script, include_in_schema=False)

    @app.get("/health")
    async def health() -> Health:
        """Answer at once, however busy the models are."""
        return Health("ok", app.version)

    return app


def create_app(
    detector: Detector, hosts: Hosts | None = None, limits: Limits | None = None
) -> FastAPI:
    app = guarded_app(hosts, limits)
    worker = Worker(detector.pairs_at_once)

    @app.post("/v1/explain", response_model=Explained, responses=_FAILURES)
    async def explain(body: ExplainRequest, request: Request) -> Response:
        """Say where an article's author stands on a claim, and quote the sentences that show it."""
        check_claim(body.claim)
        check_article(body.text)
        return await worker.answer(
            request,
            lambda _: detector.explain(body.claim, body.text, sentences=body.sentences).to_dict(),
        )

    @app.post("/v1/compare", response_model=Compared, responses=_FAILURES)
    async def compare(body: CompareRequest, request: Request) -> Response:
        """Ask one claim of many articles. One that cannot be read gets an error, not a result."""
        check_claim(body.claim)
        return await worker.answer(
            request, lambda abandoned: compared(body, detector, abandoned).to_dict()
        )

    @app.get("/docs", include_in_schema=False)
    async def docs() -> Response:
        return pages.page("docs.html", "The API", api=app.openapi(), answers=example_answers())

    app.include_router(home_routes(detector, worker), include_in_schema=False)
    return app
