"""Would a sentence's place in the discourse tree improve the discount, or the choice of quotations?

Scores each use of the tree on the press dev set, with the calibration fitted again for each.
"""

import argparse
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from calibrate import CachedMethod, Case, fit_calibration, press_cases

from stancetree.discourse.dependencies import Link, breadth_first, depths
from stancetree.evaluation import metrics
from stancetree.evaluation.examples import is_among
from stancetree.methods.default.reading import Reading
from stancetree.methods.default.verdict import judge
from stancetree.models.stance.folder import StanceFolder
from stancetree.models.stance.heads import Head
from stancetree.render.tables import markdown_table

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


def rows(cases: list[Case], readings: list[Reading]) -> Iterator[list[str]]:
    for name, (role, head, step) in USES.items():
        changed = []
        for reading in readings:
            logits = reading.logits.copy()
            logits[:, head] -= step * np.array(role(reading.article.links))[reading.read]
            changed.append(replace(reading, logits=logits))
        calibration = fit_calibration(cases, changed)
        results = [judge("", own, calibration, sentences=3, model={}) for own in changed]
        counts = metrics.confusion([case.stance for case in cases], [own.stance for own in results])
        sided = [
            pair for pair in zip(cases, results, strict=True) if pair[0].stance in ("pro", "con")
        ]
        sides = [metrics.likelier_side(own.probabilities) == case.stance for case, own in sided]
        keys = [
            any(is_among((q.start, q.end), case.labels["key"]) for q in own.evidence)
            for case, own in sided
        ]
        yield [
            name,
            f"{metrics.macro_f1(counts):.3f}",
            f"{np.mean(sides):.1%}",
            f"{np.mean(keys):.1%}",
        ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("run", type=Path, help="the folder in which readings are kept")
    options = parser.parse_args()
    cases = press_cases(options.data)
    readings = CachedMethod(StanceFolder.open(), options.run, tree=True).readings(cases)
    header = ["use", "four-class macro-F1", "right side", "a key sentence quoted"]
    print(f"{len(cases)} pairs", *markdown_table(header, rows(cases, readings)), sep="\n")


if __name__ == "__main__":
    main()
