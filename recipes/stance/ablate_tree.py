"""Would a sentence's place in the discourse tree improve the discount, or the choice of quotations?

Scores each use of the tree on the op-eds whose claims training held out, and prints a table.
"""

import argparse
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from dataset import gather
from sklearn.metrics import roc_auc_score

from stancetree.discourse.dependencies import Link, breadth_first, depths
from stancetree.evidence.calibration import Calibration
from stancetree.methods.default.method import DefaultMethod, judge
from stancetree.methods.default.reading import Reading
from stancetree.models.stance.folder import StanceFolder
from stancetree.models.stance.heads import Head
from stancetree.training.stance.samples import Sample

_DISTANCING = {"concession", "antithesis", "attribution", "negative-attribution"}
Role = Callable[[list[Link]], list[int]]


def depth(links: list[Link]) -> list[int]:
    return depths([link.parent for link in links])


def distanced(links: list[Link]) -> list[int]:
    """Mark with 1 each sentence that lies under a concession, antithesis or attribution."""
    marks = [0] * len(links)
    for unit in breadth_first([link.parent for link in links]):
        if (parent := links[unit].parent) is not None:
            marks[unit] = int(marks[parent] or links[unit].relation in _DISTANCING)
    return marks


# Each lowers one head's logit by so much for each step of the role.
USES: dict[str, tuple[Role, Head, float]] = {
    "no use of the tree": (depth, Head.HELD, 0.0),
    "discount by depth": (depth, Head.HELD, 0.3),
    "discount under concession": (distanced, Head.HELD, 1.5),
    "rank by depth": (depth, Head.QUOTABLE, 0.15),
    "rank down under concession": (distanced, Head.QUOTABLE, 1.0),
}


def table(
    samples: list[Sample], readings: list[Reading], calibration: Calibration
) -> Iterator[str]:
    yield "| use | right side | AUC | a key sentence quoted | quotations that are key |"
    yield "| --- | --- | --- | --- | --- |"
    is_pro = np.array([sample.stance == "pro" for sample in samples])
    for name, (role, head, step) in USES.items():
        odds, keys = [], []
        for sample, reading in zip(samples, readings, strict=True):
            logits = reading.logits.copy()
            logits[:, head] -= step * np.array(role(reading.article.links))[reading.read]
            changed = replace(reading, logits=logits)
            odds.append(changed.signals.damped_log_odds(calibration.damping))
            quoted = judge(sample.claim, changed, calibration, 3, {}).evidence
            keys.append(
                [any(q.text in line.text for line in sample.lines if line.rank) for q in quoted]
            )
        yield (
            f"| {name} | {np.mean((np.array(odds) > 0) == is_pro):.1%} "
            f"| {roc_auc_score(is_pro, odds):.3f} | {np.mean([any(k) for k in keys]):.1%} "
            f"| {np.concatenate(keys).mean():.1%} |"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    dev = gather(parser.parse_args().data).dev
    samples = [sample for sample in dev["rfd"] + dev["opeds"] if sample.stance in ("pro", "con")]
    method = DefaultMethod()
    readings = [method.read(sample.claim, sample.text()) for sample in samples]
    print(
        f"{len(samples)} op-eds",
        *table(samples, readings, StanceFolder.open().calibration),
        sep="\n",
    )


if __name__ == "__main__":
    main()
