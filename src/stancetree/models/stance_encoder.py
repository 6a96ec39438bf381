"""The trained window encoder, run on ONNX Runtime."""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np

from stancetree.models.assembly import assemble
from stancetree.models.runtime import Floats, Session
from stancetree.models.stance_folder import StanceFolder
from stancetree.models.tokenizer import Tokenizer
from stancetree.models.windows import lay_out


class Head(IntEnum):
    """The columns of the encoder's logits for one sentence."""

    PRO = 0  # with the next two, a softmax: which side does the sentence voice?
    NONE = 1
    CON = 2
    HELD = 3  # does the author hold that, or only concede or report it?
    QUOTABLE = 4  # would it show a reader the author's stance?
    SIDED = 5  # does the article take a side, judging from here?
    TOPICAL = 6  # is it about the claim at all?


class StanceEncoder:
    def __init__(self, folder: StanceFolder) -> None:
        self._session = Session(assemble(folder.graph, folder.base, folder.adapter))
        self._tokenizer = Tokenizer(folder.base)

    def read(self, claim: str, sentences: Sequence[str], paragraphs: Sequence[int]) -> Floats:
        """Return logits, [sentences, Head], for sentences read in the context of their neighbours.

        Windows run one at a time: on a CPU that costs no speed, and no result can depend on what
        else was in a batch.
        """
        logits = np.full((len(sentences), len(Head)), -np.inf, np.float32)
        for window in lay_out(self._tokenizer, claim, sentences, paragraphs):
            [rows] = self._session.run(
                tokens=np.array(window.tokens, np.int64),
                marks=np.array(window.marks, np.int64),
                ends=np.array(window.ends, np.int64),
            )
            for sentence, row in zip(window.sentences, rows, strict=True):
                # A sentence with several marks is represented by its most telling piece.
                if row[Head.QUOTABLE] > logits[sentence, Head.QUOTABLE]:
                    logits[sentence] = row
        return logits


def voiced_sides(logits: Floats) -> Floats:
    """Return [sentences, 2]: the probabilities that each voices pro, and con."""
    sides = logits[:, : Head.CON + 1]
    scaled = np.exp(sides - sides.max(1, keepdims=True))
    shares: Floats = scaled / scaled.sum(1, keepdims=True)
    return shares[:, [Head.PRO, Head.CON]]
