"""Labelled articles cut down to what the encoder will be shown of them."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path

from press import OWN_DATA, json_lines
from state_cache import StateCache

from stancetree.methods.default.article import Article, analyse
from stancetree.methods.default.excerpt import Relevant, find_relevant
from stancetree.models.relevance import Embedder
from stancetree.models.selector.model import WEIGHTS, Selector
from stancetree.models.speakers.genre import GenreModel
from stancetree.models.speakers.tagger import SpeakerTagger
from stancetree.records.document import Document
from stancetree.training.stance.samples import Sample

_SAME_DEBATE = 0.68  # a cosine similarity between claims


class Analyser:
    """The default method's steps before the encoder, with the small models that are in a run."""

    def __init__(self, run: Path) -> None:
        self._states, self._speakers = StateCache(run), run / "speakers"
        self._tagger = SpeakerTagger(self._speakers, side_by_side=True)
        self.selector_path = run / "selector" / WEIGHTS.name
        self.article = cache(self._article)
        self.encode = cache(lambda claim: next(self._states.embedder.encode([claim])))

    @cached_property
    def genre(self) -> GenreModel:
        return GenreModel(self._speakers)

    @cached_property
    def selector(self) -> Selector:
        return Selector(self.selector_path)

    def may_be_trained_on(self, data: Path) -> Callable[[str], bool]:
        """Return a test of whether a claim is unlike every dev and test claim."""
        bank = json_lines(OWN_DATA / "press-claims.jsonl")
        # Test claims are read for one purpose: to keep their debates out of training.
        tests = ("press/test.jsonl", "rfd/test.jsonl", "ibm_speeches/ibm_speeches.jsonl.gz")
        held_out = {row["claim"] for name in tests for row in json_lines(data / name)}
        held_out |= {row["claim"] for row in bank if row["split"] != "train"}
        embed = Embedder("int8").embed  # the whole of MiniLM, for which the threshold was chosen
        barred = embed(sorted(held_out))
        return cache(lambda claim: bool((barred @ embed([claim])[0]).max() < _SAME_DEBATE))

    def relevant(self, claim: str, text: str) -> Relevant:
        return find_relevant(self.article(text), claim, self.encode(claim), self.genre)

    def excerpt(self, sample: Sample, text: str, count: int) -> Sample | None:
        """Keep the selected lines of a sample that has one for each sentence of `text`.

        A verdict cannot be learned from an excerpt that does not show it, so where the selector
        misses every key sentence, the best is added.
        """
        relevant = self.relevant(sample.claim, text)
        if len(relevant.article.sentences) != len(sample.lines) or not relevant.indices:
            return None
        chosen = relevant.select(self.selector, count)
        if not any(sample.lines[index].rank for index in chosen):
            chosen = sorted([*chosen, *(i for i, own in enumerate(sample.lines) if own.rank == 1)])
        chances = relevant.article.attribution.chances
        lines = (replace(sample.lines[index], attributed=chances[index]) for index in chosen)
        return replace(sample, lines=tuple(lines))

    def _article(self, text: str) -> Article:
        sentences, encoded = zip(*self._states.encode(text), strict=True)
        return analyse(Document(text), list(sentences), encoded, self._tagger)
