"""The work itself: one article's claims in, and an answer to each out, on any engine."""

from collections.abc import Callable, Generator, Iterable
from time import perf_counter
from typing import Any, NamedTuple

from stancetree.detector import Detector
from stancetree.errors import StancetreeError
from stancetree.records.document import restored_document
from stancetree.runtime.threads import spread


class Questions(NamedTuple):
    """An article, and claims with their places in the job. Cells are not yet known to be text.

    `document` has the rest of what was read from a file, as plain values.
    """

    text: Any
    claims: list[tuple[int, Any]]
    document: dict[str, Any] | None = None

    def article(self) -> Any:
        if (known := self.document) is None:
            return self.text
        return restored_document(known | {"text": self.text})


class Answer(NamedTuple):
    """`outcome` is a result or an error, without the claim and text that the job already has."""

    place: int
    outcome: dict[str, Any]
    seconds: float


Engine = Callable[[Iterable[Questions]], Generator[Answer, None, None]]


def failure(error: StancetreeError) -> dict[str, Any]:
    return {"error": {"code": error.code, "message": str(error)}}


class Worker:
    """Loads one detector. Calling it is the local engine."""

    def __init__(self, load_detector: Callable[[], Detector], sentences: int) -> None:
        self._detector, self._sentences = load_detector(), sentences

    def __call__(self, questions: Iterable[Questions]) -> Generator[Answer, None, None]:
        threads = getattr(self._detector, "pairs_at_once", 1)

        def answer(pair: tuple[int, Any, Any]) -> Answer:
            place, claim, text = pair
            started = perf_counter()
            outcome = self._outcome(claim, text)
            return Answer(place, outcome, (perf_counter() - started) / threads)

        pairs = ((*asked, own.article()) for own in questions for asked in own.claims)
        return spread(answer, pairs, threads)

    def model(self) -> dict[str, Any]:
        """Return what this detector's results say of it, by asking about a trifle."""
        return self._detector.explain("Tea is good.", "A train left.", sentences=1).model

    def _outcome(self, claim: Any, text: Any) -> dict[str, Any]:
        try:
            result = self._detector.explain(claim, text, sentences=self._sentences).to_dict()
        except StancetreeError as error:
            return failure(error)
        except Exception as error:  # else one odd row would stop the job at every resumption
            return failure(StancetreeError(f"{type(error).__name__}: {error}", "internal_error"))
        del result["claim"], result["text"]
        return result
