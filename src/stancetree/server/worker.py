"""The threads that run the models, so that the event loop is always free to answer."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import Any

from fastapi import Request, Response

from stancetree.compare.run import compare_pending
from stancetree.corpus.pending import Pending
from stancetree.detector import Detector
from stancetree.records.comparison import Comparison
from stancetree.server.bodies import CompareRequest
from stancetree.server.errors import Refusal, json_response


class Worker:
    """Runs as many jobs at once as the detector has use for, and the rest in turn."""

    def __init__(self, threads: int) -> None:
        self._threads = ThreadPoolExecutor(threads, "stancetree")

    async def answer(self, request: Request, job: Callable[[Event], object]) -> Response:
        """Run a job in its turn. If the caller leaves, it is dropped, or told by its event."""
        abandoned = Event()
        work = self._threads.submit(lambda: json_response(job(abandoned)))
        done = asyncio.wrap_future(work)
        # After the body, only a disconnect comes.
        left: asyncio.Future[Any] = asyncio.ensure_future(request.receive())
        try:
            await asyncio.wait([done, left], return_when=asyncio.FIRST_COMPLETED)
        finally:
            left.cancel()
            abandoned.set()
        if work.cancel():
            raise _gone()
        return await done


def compared(body: CompareRequest, detector: Detector, abandoned: Event) -> Comparison:
    articles = _until(abandoned, body.pending())
    return compare_pending(body.claim, articles, lambda: detector, sentences=body.sentences)


def _until(abandoned: Event, articles: Iterable[Pending]) -> Iterator[Pending]:
    for article in articles:
        if abandoned.is_set():
            raise _gone()
        yield article


def _gone() -> Refusal:
    return Refusal(408, "abandoned", "The caller left before the answer was ready.")
