"""Labelled articles cut down to what the encoder will be shown of them."""

from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path

from state_cache import StateCache

from stancetree.methods.default.article import Article, analyse
from stancetree.methods.default.excerpt import Relevant, find_relevant
from stancetree.models.selector import WEIGHTS, Selector
from stancetree.models.speakers.genre import GenreModel
from stancetree.models.speakers.tagger import SpeakerTagger
from stancetree.records.document import Document
from stancetree.training.stance.samples import Sample


class Analyser:
    """The default method's steps before the encoder, with the small models that are in a run."""

    def __init__(self, run: Path) -> None:
        self._states, self._speakers = StateCache(run), run / "speakers"
        self._tagger = SpeakerTagger(self._speakers, side_by_side=True)
        self.selector_path = run / "selector" / WEIGHTS.name
        self.article = cache(self._article)
        self.embed = cache(lambda claim: self._states.embedder.embed([claim])[0])

    @cached_property
    def genre(self) -> GenreModel:
        return GenreModel(self._speakers)

    @cached_property
    def selector(self) -> Selector:
        return Selector(self.selector_path)

    def relevant(self, claim: str, text: str) -> Relevant:
        return find_relevant(self.article(text), claim, self.embed(claim), self.genre)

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
