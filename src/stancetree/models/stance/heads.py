"""What the encoder answers about a sentence, and the evidence that its answers amount to."""

from enum import IntEnum

from stancetree.evidence.calibration import sigmoid
from stancetree.evidence.masses import STRONGEST, Mass
from stancetree.models.softmax import softmax
from stancetree.runtime.session import Floats


class Head(IntEnum):
    """The columns of the encoder's logits for one sentence."""

    PRO = 0  # with the next two, a softmax: which side does the sentence voice?
    NONE = 1
    CON = 2
    HELD = 3  # does the author hold that, or only concede or report it?
    QUOTABLE = 4  # would it show a reader the author's stance?
    SIDED = 5  # does the article take a side, judging from here?
    TOPICAL = 6  # is it about the claim at all?


def voiced_sides(logits: Floats) -> list[Mass]:
    """Return the probabilities that each sentence voices pro, and con."""
    sides = softmax(logits[:, : Head.CON + 1], axis=1)
    return [Mass(pro, con) for pro, _, con in sides.tolist()]


def commitments(logits: Floats) -> list[float]:
    """Return how far the author stands behind what each sentence voices."""
    return [STRONGEST * sigmoid(held) for held in logits[:, Head.HELD].tolist()]
