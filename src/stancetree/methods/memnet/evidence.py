"""The memory network's evidence: paragraphs in order of similarity, and snippets within them."""

from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest
from typing import Literal

import numpy as np

from stancetree.models.memnet.text import NGRAM, Paragraph
from stancetree.records.result import Quotation
from stancetree.runtime.session import Floats
from stancetree.text.sentences import Sentence

Grain = Literal["ngram", "run", "sentence"]

_SIMILAR = 1.0  # in standard deviations of a paragraph's n-gram scores


def rank_evidence(
    text: str,
    sentences: Sequence[Sentence],
    paragraphs: Sequence[Paragraph],
    *,
    similarities: Floats,
    ngram_scores: Sequence[Floats],
    grain: Grain,
) -> Iterator[Quotation]:
    """Yield each paragraph's best snippet, the most similar paragraph first, then each one's next.

    Snippets never overlap, and never cross a sentence's end.
    """
    ranked = sorted(zip(paragraphs, ngram_scores, similarities, strict=False), key=lambda p: -p[2])
    snippets = (_snippets(paragraph, scores, grain) for paragraph, scores, _ in ranked)
    for turn in zip_longest(*snippets):
        for unit, start, end in filter(None, turn):
            if grain == "sentence":
                start, end = sentences[unit].start, sentences[unit].end
            yield Quotation(unit, start, end, text[start:end])


def _snippets(paragraph: Paragraph, scores: Floats, grain: Grain) -> Iterator[tuple[int, int, int]]:
    """Yield a sentence's index and a span in it, best first."""
    free = dict(_ngrams(paragraph))
    tolerance = _SIMILAR * np.std(scores)

    def score(first: int) -> float:
        return float(scores[min(first, len(scores) - 1)])

    while free:
        best = first = last = max(free, key=score)
        unit = paragraph.sentences[best]
        own = {at for at in free if paragraph.sentences[at] == unit}
        if grain == "run":
            similar = {at for at in own if score(at) >= score(best) - tolerance}
            while first - 1 in similar:
                first -= 1
            while last + 1 in similar:
                last += 1
        final_word = free[last]
        yield unit, paragraph.spans[first][0], paragraph.spans[final_word][1]
        for at in own:
            if grain == "sentence" or (at <= final_word and free[at] >= first):
                del free[at]


def _ngrams(paragraph: Paragraph) -> Iterator[tuple[int, int]]:
    """Yield the first and last word of each n-gram in a sentence, or of a shorter sentence."""
    for _, members in groupby(range(len(paragraph.words)), key=paragraph.sentences.__getitem__):
        places = list(members)
        for first in places[: 1 - NGRAM] or places[:1]:
            yield first, min(first + NGRAM - 1, places[-1])
