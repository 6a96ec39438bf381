"""The page asks for one article at a time, so that it can show each verdict, stop and go on."""

import secrets
from dataclasses import asdict, replace
from threading import Event
from typing import Any

from fastapi import APIRouter, Request, Response

from stancetree import examples
from stancetree.compare.run import entry_for, line_up
from stancetree.detector import Detector
from stancetree.errors import InputError
from stancetree.readers.files import LARGEST_ARTICLE_FILE
from stancetree.records.comparison import Comparison
from stancetree.records.result import Result
from stancetree.render import wording
from stancetree.render.pages import fill
from stancetree.render.saved import open_saved
from stancetree.server.bodies import CompareRequest
from stancetree.server.home.bodies import MOST_ARTICLES, Asked, Gathered, Read, Switched, Upload
from stancetree.server.home.downloads import files_of, view_and_files
from stancetree.server.home.uploads import FOLDER_SUFFIXES, UPLOAD_SUFFIXES, articles_in
from stancetree.server.pages import page
from stancetree.server.worker import Worker, compared
from stancetree.text.limits import check_claim

_EXAMPLE_CLAIM = "City buses should be free"
_MOST_AT_ONCE = 4  # a browser opens six connections to a server, and the guard admits eight


def home_routes(detector: Detector, worker: Worker) -> APIRouter:
    routes = APIRouter()
    run = secrets.token_hex(8)

    @routes.get("/")
    async def home() -> Response:
        settings = {
            "example": {"claim": _EXAMPLE_CLAIM, "text": examples.free_buses()},
            "folderSuffixes": FOLDER_SUFFIXES,
            "labels": wording.LABELS,
            "largestFile": LARGEST_ARTICLE_FILE,
            "mostArticles": MOST_ARTICLES,
        }
        title = "Where does the author stand?"
        return page("home.html", title, settings=settings, suffixes=UPLOAD_SUFFIXES)

    @routes.get("/page/models")
    async def models() -> dict[str, Any]:
        """`run` keeps verdicts apart from those of an earlier server, with perhaps other models."""
        return {"run": run, "atOnce": min(detector.pairs_at_once, _MOST_AT_ONCE)}

    @routes.post("/page/articles")
    async def articles(body: Upload, request: Request) -> Response:
        return await worker.answer(request, lambda _: articles_in(body))

    @routes.post("/page/claims")
    async def claims(body: Read, request: Request) -> Response:
        return await worker.answer(
            request, lambda _: [claim.text for claim in detector.find_claims(body.document)]
        )

    @routes.post("/page/verdict")
    async def verdict(body: Asked, request: Request) -> Response:
        def answered(_: Event) -> dict[str, Any]:
            own = entry_for(body.claim, body.article.pending(), detector, sentences=body.sentences)
            result = own.result and own.result.to_dict()
            return asdict(replace(own, result=None)) | {"result": result}

        check_claim(body.claim)
        return await worker.answer(request, answered)

    @routes.post("/page/view")
    async def view(body: Gathered, request: Request) -> Response:
        return await worker.answer(request, lambda _: _view_of(body, detector))

    @routes.post("/page/files")
    async def files(body: Switched, request: Request) -> Response:
        return await worker.answer(request, lambda _: files_of(open_saved(body.saved), body.off))

    @routes.post("/page/report")
    async def report(body: CompareRequest, request: Request) -> Response:
        """All those steps in one request, as a page left open from release 0.1.0 sends it."""

        def whole(abandoned: Event) -> Result | Comparison:
            if body.articles[1:]:
                return compared(body, detector, abandoned)
            return detector.explain(body.claim, body.pending()[0].read(), sentences=body.sentences)

        check_claim(body.claim)
        return await worker.answer(request, lambda abandoned: view_and_files(whole(abandoned)))

    return routes


def _view_of(gathered: Gathered, detector: Detector) -> dict[str, Any]:
    """One article that could be read gives its report, and several a comparison."""
    entries = [article.entry(gathered.claim) for article in gathered.articles]
    if len(entries) == 1 and (error := entries[0].error):
        raise InputError(error.message, error.code)
    results = [entry.result for entry in entries if entry.result]
    if len(results) != 1:
        return view_and_files(line_up(gathered.claim, entries, lambda: detector))
    shown = view_and_files(results[0])
    skipped = fill("skipped.html", comparison=Comparison(gathered.claim, entries, []))
    return shown | {"view": skipped + shown["view"]}
