"""What the default model answered while it trained, kept for the fast model to imitate.

Its training computes these logits anyway, and a pass made for the purpose would take as long as
the fast model's whole run.
"""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from corpora import json_lines, short_hash

from stancetree.training.stance.samples import Sample


def record(path: Path, sample: Sample, logits: dict[int, list[float]]) -> None:
    rows = [[round(logit, 2) for logit in logits[index]] for index in range(len(sample.lines))]
    with path.open("a", encoding="utf-8") as file:
        file.write(json.dumps({"sample": _name(sample), "logits": rows}) + "\n")


def with_teacher(samples: Iterable[Sample], path: Path) -> Iterator[Sample]:
    """Attach the recorded logits to each sample that has them."""
    recorded = {row["sample"]: row["logits"] for row in json_lines(path)}
    for sample in samples:
        if rows := recorded.get(_name(sample)):
            pairs = zip(sample.lines, rows, strict=True)
            sample = replace(sample, lines=tuple(replace(n, teacher=tuple(r)) for n, r in pairs))
        yield sample


def _name(sample: Sample) -> str:
    return short_hash("\n".join([sample.claim, *(line.text for line in sample.lines)]))
