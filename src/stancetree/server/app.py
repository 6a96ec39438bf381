"""The routes. Those under /v1, and /health, are the stable API; the rest serve the page."""

from importlib.metadata import version
from threading import Event
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.responses import HTMLResponse

from stancetree.compare.run import compare_pending
from stancetree.detector import Detector
from stancetree.records.comparison import Comparison
from stancetree.records.result import Result
from stancetree.server import pages
from stancetree.server.bodies import (
    Compared,
    CompareRequest,
    Explained,
    ExplainRequest,
    Failure,
    Health,
)
from stancetree.server.errors import answer_errors_in_json
from stancetree.server.guard import Guard, Hosts, Limits
from stancetree.server.worker import Worker, until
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


def create_app(
    detector: Detector, hosts: Hosts | None = None, limits: Limits | None = None
) -> FastAPI:
    app = FastAPI(
        title="stancetree",
        summary="Where an article's author stands on a claim, and the sentences that show it.",
        version=version("stancetree"),
        docs_url=None,  # FastAPI's own pages load their scripts from the internet
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.add_middleware(Guard, hosts or Hosts(), limits or Limits(), pages.policy())
    answer_errors_in_json(app)
    worker = Worker(detector.pairs_at_once)

    def compared(body: CompareRequest, abandoned: Event) -> Comparison:
        articles = until(abandoned, body.pending())
        return compare_pending(body.claim, articles, lambda: detector, sentences=body.sentences)

    def explained(body: CompareRequest) -> Result:
        [article] = body.pending()
        return detector.explain(body.claim, article.read(), sentences=body.sentences)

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
        return await worker.answer(request, lambda abandoned: compared(body, abandoned).to_dict())

    @app.get("/health")
    async def health() -> Health:
        """Answer at once, however busy the models are."""
        return Health("ok", app.version)

    @app.post("/page/report", include_in_schema=False)
    async def report(body: CompareRequest, request: Request) -> Response:
        check_claim(body.claim)
        return await worker.answer(
            request,
            lambda abandoned: pages.view_and_downloads(
                compared(body, abandoned) if body.articles[1:] else explained(body)
            ),
        )

    @app.get("/", include_in_schema=False)
    async def home() -> Response:
        return HTMLResponse(pages.home())

    @app.get("/docs", include_in_schema=False)
    async def docs() -> Response:
        return HTMLResponse(pages.docs(app.openapi()))

    return app
