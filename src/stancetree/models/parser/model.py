"""The trained discourse parser: it finds EDUs in sentences, and builds the RST tree over them."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from operator import attrgetter
from pathlib import Path

import numpy as np

from stancetree.discourse.decoding import NUCLEARITIES, best_tree
from stancetree.discourse.document import Discourse, Edu
from stancetree.discourse.forest import Forest, Options, Reals
from stancetree.discourse.relations import LABELS
from stancetree.discourse.tree import Decision, Tree
from stancetree.models.catalog import MINILM, SHIPPED
from stancetree.models.parser.features import Break, Ints, Layout, find_breaks, read_passage
from stancetree.models.relevance import EncodedText
from stancetree.runtime.assembly import assemble, fingerprint
from stancetree.runtime.session import Floats, Session
from stancetree.text.paragraphs import Span, trim
from stancetree.text.sentences import Sentence

FOLDER = SHIPPED / "parser"
WEIGHTS = "weights.safetensors"
GRAPHS = ("tokens", "pool", "context", "splits", "labels")

# Not far above GUM's longest document. A longer text is parsed in sections, which keeps it linear.
LONGEST_SECTION = 320
_PASSAGE_TOKENS = 1024
_OPTIONS = 16  # splits kept for each span
_LEAST = 0.001  # a path down the tree that is less likely than this no longer branches
_TEMPERATURE = 1.5  # the network is surer of its splits than it should be on new text
_HAS_NUCLEARITY = {kind: np.array([own == kind for own, _ in LABELS]) for kind in NUCLEARITIES}
_WORDY = re.compile(r"\w")


def parser_identity(weights: Path = FOLDER / WEIGHTS) -> dict[str, str]:
    return {"name": "stancetree-parser", "revision": fingerprint(weights)}


class DiscourseModel:
    def __init__(self, folder: Path = FOLDER, *, side_by_side: bool = False) -> None:
        self._weights = folder / WEIGHTS
        self._tokens, self._pool, self._context, self._splits, self._labels = (
            Session(
                assemble(folder / f"{name}.onnx", MINILM, self._weights), side_by_side=side_by_side
            )
            for name in GRAPHS
        )

    def identity(self) -> dict[str, str]:
        return parser_identity(self._weights)

    def parse(
        self,
        text: str,
        sentences: Sequence[Sentence],
        encoded: Iterable[EncodedText],
        *,
        edus: Sequence[Edu] | None = None,
    ) -> Discourse:
        """Parse text, finding its EDUs unless they are given. Each sentence is a whole subtree.

        `encoded` holds the encoding of each `text[sentence.start : sentence.end]`. It is read once,
        to its end, and only two vectors for each EDU are kept.
        """
        found: list[Edu] = []
        vectors, topics = [], []
        for first, run in _runs(zip(sentences, encoded, strict=True)):
            before = sentences[first - 1].paragraph if first else None
            passage = read_passage(text, run, paragraph=before)
            hidden, boundary = self._tokens.run(states=passage.states, spellings=passage.spellings)
            if edus is None:
                starts = passage.spans[boundary > 0, 0].tolist()
                own: Sequence[Edu] = [
                    Edu(*span, index)
                    for index in range(first, first + len(run))
                    for span in _segment(text, sentences[index], starts)
                ]
            else:
                stop = bisect_left(edus, first + len(run), key=attrgetter("sentence"))
                own = edus[len(found) : stop]
            ranges = passage.token_ranges(own)
            topic = passage.topics(ranges)
            [pooled] = self._pool.run(hidden=hidden, ranges=ranges, topics=topic)
            found += own
            vectors += list(pooled.astype(np.float16))
            topics += list(topic.astype(np.float16))

        breaks = find_breaks(sentences, found)
        decisions: dict[Span, Decision] = {}

        def decide(start: int, end: int) -> Decision:
            if end - start > LONGEST_SECTION:
                return _section_break(breaks, topics, start, end), "NN", "joint"
            if (start, end) not in decisions:
                topic = np.array(topics[start:end], np.float32)
                layout = Layout(found[start:end], breaks[start : end + 1], topic)
                section = self._parse_section(layout, np.array(vectors[start:end], np.float32))
                for (left, split, right), label in section:
                    decisions[start + left, start + right] = start + split, *LABELS[label]
            return decisions.pop((start, end))

        return Discourse(text, list(sentences), found, Tree.grow(len(found), decide))

    def _parse_section(self, layout: Layout, vectors: Floats) -> list[tuple[list[int], int]]:
        """Return each inner node's (start, split, end), with the index of its label."""
        split_table, label_table = self._context.run(
            vectors=vectors, features=layout.unit_features()
        )

        def score(head: Session, table: Floats, candidates: Ints) -> Floats:
            features = layout.split_features(candidates)
            return head.run(table=table, candidates=candidates, features=features)[0]

        def options_for(spans: list[Span]) -> list[Options]:
            by_span = [layout.candidates(*span) for span in spans]
            scores = score(self._splits, split_table, np.concatenate(by_span))[:, 0]
            cuts = np.cumsum([len(candidates) for candidates in by_span])[:-1]
            return list(map(_likeliest, by_span, np.split(scores, cuts)))

        forest = Forest.explore(layout.size, options_for, least=_LEAST)
        labels = _softmax(score(self._labels, label_table, forest.splits))
        by_nuclearity = np.stack([labels @ mask for mask in _HAS_NUCLEARITY.values()], 1)
        return [
            (forest.splits[edge].tolist(), int((labels[edge] * _HAS_NUCLEARITY[kind]).argmax()))
            for edge, kind in best_tree(forest, by_nuclearity)
        ]


def _runs(
    encoded: Iterable[tuple[Sentence, EncodedText]],
) -> Iterator[tuple[int, list[tuple[Sentence, EncodedText]]]]:
    """Yield the sentences a passage at a time, with the index of the first."""
    first = tokens = 0
    run = []
    for sentence, own in encoded:
        run.append((sentence, own))
        tokens += 1 + len(own.offsets)
        if tokens >= _PASSAGE_TOKENS:
            yield first, run
            first, tokens, run = first + len(run), 0, []
    if run:
        yield first, run


def _segment(text: str, sentence: Sentence, starts: list[int]) -> list[Span]:
    """Cut a sentence at the `starts` inside it, but never within a word or around punctuation."""
    cuts = [sentence.start]
    for start in starts[bisect_left(starts, sentence.start) : bisect_left(starts, sentence.end)]:
        if (
            _WORDY.search(text, cuts[-1], start)
            and _WORDY.search(text, start, sentence.end)
            and not text[start - 1 : start + 1].isalnum()
        ):
            cuts.append(start)
    return [trim(text, *span) for span in pairwise([*cuts, sentence.end])]


def _likeliest(candidates: Ints, scores: Floats) -> Options:
    order = np.argsort(-scores, kind="stable")[:_OPTIONS]
    chances = _softmax(scores / _TEMPERATURE)[order]
    return list(zip(candidates[order, 1].tolist(), chances.tolist(), strict=True))


def _softmax(scores: Floats) -> Reals:
    weights: Reals = np.exp(scores - scores.max(-1, keepdims=True), dtype=np.float64)
    weights /= weights.sum(-1, keepdims=True)
    return weights


def _section_break(breaks: Ints, topics: Sequence[Floats], start: int, end: int) -> int:
    """Pick the strongest break in a span's middle half, and of those the largest shift in topic."""
    splits = np.arange(start + 1, end)
    if (breaks[splits] >= Break.SENTENCE).any():
        splits = splits[breaks[splits] >= Break.SENTENCE]
    outside = np.maximum(np.abs(splits - (start + end) // 2) - (end - start) // 4, 0)
    splits = splits[outside == outside.min()]
    splits = splits[breaks[splits] == breaks[splits].max()]
    return int(splits[np.argmin([topics[split - 1] @ topics[split] for split in splits])])
