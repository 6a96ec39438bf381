"""Articles with marked attributions, as the tagger's inputs and targets."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from stancetree.evaluation.attributions import Attribution, attribution_of
from stancetree.models.parser.features import read_passage
from stancetree.models.relevance import EncodedText
from stancetree.models.speakers.features import tagger_inputs, within
from stancetree.text.sentences import Sentence

_PASSAGE_TOKENS = 380
UNKNOWN = -1.0


@dataclass(frozen=True)
class Example:
    """One passage. Where only some sentences' labels are known, `roles` and `sources` are None."""

    inputs: dict[str, Tensor]
    attributed: Tensor  # [sentences]: 1, 0 or UNKNOWN
    roles: Tensor | None = None  # [tokens, Role]
    sources: Tensor | None = None  # [sentences, tokens]: the words that name each one's speaker


Encoded = Sequence[tuple[Sentence, EncodedText]]


def marked_examples(
    text: str, encoded: Encoded, attributions: Sequence[Attribution]
) -> Iterator[Example]:
    """Use an article in which every attribution is marked."""
    parts = [
        [span for found in attributions for span in getattr(found, part)]
        for part in ("content", "cue", "source")
    ]
    for sentences, tokens, inputs in _passages(text, encoded):
        owners = [attribution_of(sentence, attributions) for sentence in sentences]
        yield Example(
            inputs,
            torch.tensor([float(owner is not None) for owner in owners]),
            torch.tensor(np.stack([within(tokens, spans) for spans in parts], 1)),
            torch.tensor(np.stack([within(tokens, o.source if o else ()) for o in owners])),
        )


def partly_labelled_examples(
    text: str, encoded: Encoded, is_attributed: Mapping[int, bool]
) -> Iterator[Example]:
    """Use an article for whose sentences, keyed by their starts, a few answers are known."""
    for sentences, _, inputs in _passages(text, encoded):
        labels = torch.tensor([float(is_attributed.get(s.start, UNKNOWN)) for s in sentences])
        if (labels != UNKNOWN).sum() >= len(labels) / 4:
            yield Example(inputs, labels)


def _passages(
    text: str, encoded: Encoded
) -> Iterator[tuple[list[Sentence], np.ndarray, dict[str, Tensor]]]:
    """Cut an article between paragraphs, into passages of about the same length."""
    sizes = np.cumsum([1 + len(own.offsets) for _, own in encoded])
    size = sizes[-1] / max(1, round(sizes[-1] / _PASSAGE_TOKENS))
    first, due = 0, size
    for last, (sentence, _) in enumerate(encoded):
        is_last = last + 1 == len(encoded)
        ends_paragraph = is_last or encoded[last + 1][0].paragraph != sentence.paragraph
        if is_last or sizes[last] >= due + (0 if ends_paragraph else size / 4):
            run = encoded[first : last + 1]
            sentences, passage = [own for own, _ in run], read_passage(text, run)
            inputs = {
                n: torch.tensor(v) for n, v in tagger_inputs(text, sentences, passage).items()
            }
            yield sentences, passage.spans, inputs | {"states": inputs["states"].half()}
            first, due = last + 1, due + size
