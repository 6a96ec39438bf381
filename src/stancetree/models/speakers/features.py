"""What the speaker tagger reads: the parser's tokens, and which of them are in quotation marks."""

from collections.abc import Sequence
from enum import IntEnum
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stancetree.models.parser.features import Ints, Passage
from stancetree.text.paragraphs import Span
from stancetree.text.quotations import inside_quotation_marks
from stancetree.text.sentences import Sentence


class Role(IntEnum):
    """The columns of the tagger's logits for one token."""

    CONTENT = 0  # part of what someone says
    CUE = 1  # "said", "according to"
    SOURCE = 2  # part of the words that name who says it


def tagger_inputs(
    text: str, sentences: Sequence[Sentence], passage: Passage
) -> dict[str, NDArray[Any]]:
    is_marker = passage.spans[:, 0] == passage.spans[:, 1]
    return {
        "states": passage.states,
        "spellings": passage.spellings,
        "quoted": within(passage.spans, _quoted_spans(text, sentences)).astype(np.int64),
        "owners": is_marker.cumsum(dtype=np.int64) - 1,
    }


def within(tokens: Ints, spans: Sequence[Span]) -> NDArray[np.bool_]:
    """Mark the tokens that start inside any of the spans."""
    starts, ends = np.array(spans, np.int64).reshape(-1, 2).T
    return np.asarray(((tokens[:, :1] >= starts) & (tokens[:, :1] < ends)).any(1))


def _quoted_spans(text: str, sentences: Sequence[Sentence]) -> list[Span]:
    spans = []
    for _, members in groupby(sentences, lambda sentence: sentence.paragraph):
        own = list(members)
        offset, paragraph = own[0].start, text[own[0].start : own[-1].end]
        spans += [(offset + a, offset + b) for a, b in inside_quotation_marks(paragraph)]
    return spans
