"""What is asked of a text's quotations. Each answer is a list of observations, perhaps empty.

These stand in for the survey of Saha, Lakshmanan and Ng (2024).

- Informativeness: the shares of texts with a key quotation, of quotations that are key, and of key
  spans that are found.
- Coverage: the share of the author's arguments that some quotation matches.
- Redundancy: the cosine similarity of the two most alike quotations. Lower is better, but quoting
  off the subject lowers it too.
- Faithfulness: how often the quotations alone give the verdict (higher is better), and how often it
  survives their removal (lower is better, though an op-ed says its view many times). A model may
  favour its own choices, so unpruned xsd with an off-the-shelf scorer is a second reader.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from evidence_corpora import Case
from verdicts import OPPOSITE, Reader, Verdict

from stancetree.runtime.session import Floats

_NO_TEXT = Verdict("unrelated", {"pro": 0.0, "con": 0.0, "neutral": 0.0, "unrelated": 1.0}, [])


@dataclass(frozen=True)
class Quoted:
    """Some of a text's sentences. `similarities` has a row and a column for each of them all."""

    case: Case
    units: list[int]
    similarities: Floats

    def any_key(self) -> Sequence[float]:
        return [any(self.are_key())]

    def are_key(self) -> Sequence[float]:
        return [self.case.matches(unit, self.case.example.key) for unit in self.units]

    def keys_found(self) -> Sequence[float]:
        keys = self.case.example.key
        return [any(self.case.matches(unit, (key,)) for unit in self.units) for key in keys]

    def coverage(self) -> Sequence[float]:
        arguments = self.case.arguments
        return [any(self.case.matches(unit, spans) for unit in self.units) for spans in arguments]

    def are_opposing(self) -> Sequence[float]:
        return [self.case.matches(unit, self.case.example.opposing) for unit in self.units]

    def redundancy(self) -> Sequence[float]:
        pairs = [float(self.similarities[pair]) for pair in combinations(self.units, 2)]
        return [max(pairs)] if pairs else []

    def words(self) -> Sequence[float]:
        return [self.case.words(self.units)]

    def sentences(self) -> Sequence[float]:
        return [len(self.units)]

    def rest(self) -> list[int]:
        return [unit for unit in range(len(self.case.sentences)) if unit not in self.units]


def nearest_in_words(case: Case, ranking: list[int], budget: int) -> list[int]:
    """Cut a ranking where its length is nearest the budget, after at least one sentence."""
    starts = (ranking[:end] for end in range(1, len(ranking) + 1))
    return min(starts, key=lambda units: abs(case.words(units) - budget), default=[])


def faithfulness(quoted: Quoted, reader: Reader) -> dict[str, Sequence[float]]:
    """Read the quotations alone, and the rest alone. Only a pro or con verdict can be kept."""
    case, example = quoted.case, quoted.case.example

    def read(units: list[int]) -> Verdict:
        return reader.read(example.claim, case.excerpt(units)) if units else _NO_TEXT

    whole, alone = reader.read(example.claim, example.text), read(quoted.units)
    stance = whole.stance
    without = [read(quoted.rest())] if stance in OPPOSITE else []
    return {
        "alone: the labelled stance": [alone.stance == example.label],
        "alone: same verdict": [alone.stance == stance] if without else [],
        "without: same verdict": [rest.stance == stance for rest in without],
        "without: fall in its probability": [
            whole.probabilities[stance] - rest.probabilities[stance] for rest in without
        ],
    }


def faithfulness_to_a_sum(quoted: Quoted, weights: Sequence[float]) -> dict[str, Sequence[float]]:
    """`xsd` scores each sentence alone, so the side of any part is the sign of its weights' sum."""
    whole = np.sign(math.fsum(weights))
    alone, without = (
        np.sign(math.fsum(weights[unit] for unit in part)) for part in (quoted.units, quoted.rest())
    )
    return {
        "alone: the labelled side": [alone == (1 if quoted.case.example.label == "pro" else -1)],
        "alone: same side": [alone == whole],
        "without: same side": [without == whole],
    }
