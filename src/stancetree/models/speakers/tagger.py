"""The trained speaker tagger: which sentences are someone else's, and the words that name them."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from stancetree.evidence.calibration import sigmoid
from stancetree.models.catalog import MINILM, SHIPPED
from stancetree.models.parser.features import Passage, read_passage
from stancetree.models.relevance import EncodedText
from stancetree.models.speakers.features import Role, tagger_inputs
from stancetree.runtime.assembly import assemble, fingerprint
from stancetree.runtime.session import Floats, Session
from stancetree.text.paragraphs import Span
from stancetree.text.sentences import Sentence

FOLDER = SHIPPED / "speakers"
GRAPH, WEIGHTS = "tagger.onnx", "tagger.safetensors"

_PASSAGE_TOKENS = 2_000
_LEAD_IN = 8  # sentences read again, so that a quotation can find its source in the passage before
_OUT_OF_REACH = -1e3
_SOURCE_FROM = (
    -0.5
)  # a logit. A missed source costs more than a stray one, at which nothing points.


@dataclass
class Tags:
    """For each sentence, the chance that it is someone else's, and the words that name whose."""

    attributed: list[float] = field(default_factory=list)
    sources: list[Span | None] = field(default_factory=list)
    cited: list[Span] = field(default_factory=list)  # every source, even of a few words


class SpeakerTagger:
    def __init__(self, folder: Path = FOLDER, *, side_by_side: bool = False) -> None:
        self._weights = folder / WEIGHTS
        graph = assemble(folder / GRAPH, MINILM, self._weights)
        self._session = Session(graph, side_by_side=side_by_side)

    def identity(self) -> dict[str, str]:
        return {"name": "stancetree-speakers", "revision": fingerprint(self._weights)}

    def start(self, text: str) -> "Tagging":
        return Tagging(self._session, text)


class Tagging:
    """Takes an article's sentences as they are encoded, and holds only a passage of them."""

    def __init__(self, session: Session, text: str) -> None:
        self._session, self._text = session, text
        self._tags = Tags()
        self._run: list[tuple[Sentence, EncodedText]] = []
        self._lead_in = self._tokens = 0

    def add(self, sentence: Sentence, encoded: EncodedText) -> None:
        if self._tokens >= _PASSAGE_TOKENS:
            self._tag()
        self._run.append((sentence, encoded))
        self._tokens += 1 + len(encoded.offsets)

    def finish(self) -> Tags:
        if self._run:
            self._tag()
        return self._tags

    def _tag(self) -> None:
        sentences = [sentence for sentence, _ in self._run]
        passage = read_passage(self._text, self._run)
        roles, attributed, pointers = self._session.run(
            **tagger_inputs(self._text, sentences, passage)
        )
        sources = _sources(self._text, passage, roles[:, Role.SOURCE])
        new = slice(self._lead_in, None)
        self._tags.attributed += map(sigmoid, attributed[new].tolist())
        self._tags.sources += (_pointed_at(row, sources) for row in pointers[new])
        self._tags.cited += (span for span in sources if span[0] >= sentences[new][0].start)
        self._run = self._run[-_LEAD_IN:]
        self._lead_in, self._tokens = len(self._run), 0


def _sources(text: str, passage: Passage, logits: Floats) -> dict[Span, slice]:
    """Return each run of source tokens, as whole words in the text, with its tokens."""
    starts, ends = passage.spans.T
    edges = np.flatnonzero(np.diff(np.pad((logits > _SOURCE_FROM) & (starts < ends), 1)))
    sources = {}
    for first, stop in edges.reshape(-1, 2).tolist():
        tokens = slice(first, stop)
        while ends[first - 1] == starts[first] and text[starts[first - 1] : ends[first]].isalnum():
            if starts[first - 1] == ends[first - 1]:
                break
            first -= 1
        while stop < len(starts) and text[starts[stop - 1] : ends[stop]].isalnum():
            stop += 1
        sources[int(starts[first]), int(ends[stop - 1])] = tokens
    return sources


def _pointed_at(pointer: Floats, sources: dict[Span, slice]) -> Span | None:
    scores = {span: float(np.logaddexp.reduce(pointer[own])) for span, own in sources.items()}
    best = max(scores, key=scores.__getitem__, default=None)
    return best if best and scores[best] > _OUT_OF_REACH else None
