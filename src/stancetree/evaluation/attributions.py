"""PolNeAR's attributions (Newell, Margolin and Ruths, 2018), and whose they make a sentence."""

import gzip
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from stancetree.text.paragraphs import Span
from stancetree.text.sentences import Sentence

SOMEONE_ELSES_FROM = 0.4  # the share of a sentence that must be attributed content


@dataclass(frozen=True)
class Attribution:
    source: list[Span]
    cue: list[Span]
    content: list[Span]


def read_polnear(path: Path, split: str) -> list[tuple[str, list[Attribution]]]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        return [
            (row["text"], [Attribution(**marked) for marked in row["attributions"]])
            for row in map(json.loads, file)
            if row["split"] == split
        ]


def attribution_of(sentence: Sentence, attributions: Sequence[Attribution]) -> Attribution | None:
    """Return the attribution that covers most of a sentence, unless it is the author's own."""
    covered = [
        sum(max(0, min(end, sentence.end) - max(start, sentence.start)) for start, end in a.content)
        for a in attributions
    ]
    if sum(covered) < SOMEONE_ELSES_FROM * (sentence.end - sentence.start):
        return None
    return attributions[covered.index(max(covered))]
