"""An article's sentences laid out for the encoder: `[CLS] s1 [CLS] s2 ... [SEP] claim [SEP]`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from stancetree.runtime.tokenizer import Tokenizer

WINDOW_TOKENS = 300
EXCERPT_TOKENS = 440  # so that the selected sentences of most articles are read together
_LONGEST_LEAD_IN = 48


@dataclass(frozen=True, slots=True)
class Window:
    """Token ids, and for each sentence to score: its `[CLS]` mark, its end, and its index."""

    tokens: list[int]
    marks: list[int]
    ends: list[int]
    sentences: list[int]


@dataclass(frozen=True, slots=True)
class _Piece:
    sentence: int
    paragraph: int
    tokens: list[int]


def lay_out(
    tokenizer: Tokenizer,
    claim: str,
    sentences: Sequence[str],
    paragraphs: Sequence[int],
    *,
    size: int = WINDOW_TOKENS,
) -> Iterator[Window]:
    """Fill windows of `size` tokens with whole paragraphs, where they fit.

    A window opens with the sentence before it, unscored, so that a rebuttal sees what it rebuts.
    A sentence longer than a window gets several marks: nothing is cut off.
    """
    claim_tokens, *encoded = tokenizer.encode([claim, *sentences])
    pieces = [
        _Piece(index, paragraph, [tokenizer.cls, *sentence.ids[at : at + size - 1]])
        for index, (sentence, paragraph) in enumerate(zip(encoded, paragraphs, strict=True))
        for at in range(0, len(sentence.ids) or 1, size - 1)
    ]
    lead_in: list[int] = []
    for group in _pack(pieces, size):
        tokens, marks = list(lead_in), []
        for piece in group:
            marks.append(len(tokens))
            tokens += piece.tokens
        ends = [*marks[1:], len(tokens)]
        tokens += [tokenizer.sep, *claim_tokens.ids, tokenizer.sep]
        yield Window(tokens, marks, ends, [piece.sentence for piece in group])
        lead_in = group[-1].tokens if len(group[-1].tokens) <= _LONGEST_LEAD_IN else []


def _pack(pieces: list[_Piece], size: int) -> Iterator[list[_Piece]]:
    window: list[_Piece] = []
    used = 0
    for _, members in groupby(pieces, key=lambda piece: piece.paragraph):
        paragraph = list(members)
        fits = sum(len(piece.tokens) for piece in paragraph) <= size
        for block in [paragraph] if fits else [[piece] for piece in paragraph]:
            length = sum(len(piece.tokens) for piece in block)
            if used + length > size:
                yield window
                window, used = [], 0
            window += block
            used += length
    if window:
        yield window
