"""The ten rows of FNC-1 results: python benchmarks/memnet_table.py DATA/fnc1 WORK

Every network but the shipped one is trained into WORK, and a second run resumes from there.
"""

import argparse
import logging
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import torch
from figures import print_table
from memnet_baselines import ENCODERS, Baseline, boosted

from stancetree.evaluation.bootstrap import Counts
from stancetree.evaluation.corpora import read_examples
from stancetree.evaluation.examples import Example
from stancetree.evaluation.metrics import class_f1, confusion, fnc_score, macro_f1
from stancetree.methods.memnet.method import MemnetMethod
from stancetree.models.memnet.vectors import DerivedVectors
from stancetree.records.result import STANCES
from stancetree.training.memnet.dataset import Dataset
from stancetree.training.memnet.loop import Outcome, Schedule, count_outcomes, fit, predict
from stancetree.training.memnet.pairs import Pairs
from stancetree.training.memnet.train import train

log = logging.getLogger("stancetree")


def rows(training: list[Example], test: list[Example], work: Path) -> Iterator[tuple[str, Counts]]:
    gold = [example.label for example in test]
    yield "all unrelated", confusion(gold, ["unrelated"] * len(test))
    yield "all discuss", confusion(gold, ["neutral"] * len(test))

    dataset = Dataset.prepare(training, DerivedVectors.fit(), bag_size=0)
    pairs = Pairs(test, dataset.lexicon, dataset.vectors)
    for name in ENCODERS:
        build = partial(Baseline, name, dataset.vectors.width)
        network, best = fit(build, dataset, Schedule(), work / name.lower().replace(" ", "-"))
        _log_choice(name, best)
        yield name, count_outcomes(predict(network, pairs) + torch.tensor(best.prior), pairs.labels)

    yield "gradient boosting", confusion(gold, boosted(training, test))

    for variant in ("dot", "plain"):
        _log_choice(variant, train(training, work / variant, variant=variant, schedule=Schedule()))
        yield f"memory network, `{variant}`", _score(MemnetMethod(work / variant), test)
    yield "memory network, `tf` (shipped)", _score(MemnetMethod(), test)


def _log_choice(name: str, best: Outcome) -> None:
    log.info(
        "%s: epoch %d, held out %.2f and %.2f.", name, best.epoch, best.fnc_score, best.macro_f1
    )


def _score(method: MemnetMethod, test: list[Example]) -> Counts:
    responses = (method.read(example.claim, example.text)[1] for example in test)
    predicted = [STANCES[response.probabilities.argmax()] for response in responses]
    return confusion([example.label for example in test], predicted)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fnc1", type=Path)
    parser.add_argument("work", type=Path)
    arguments = parser.parse_args()
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    training, test = (
        read_examples(
            arguments.fnc1 / f"{split}_stances.csv", arguments.fnc1 / f"{split}_bodies.csv"
        )
        for split in ("train", "competition_test")
    )
    test.sort(key=lambda example: example.text)  # so that each article is encoded once

    def row(name: str, counts: Counts) -> list[str]:
        shares = [macro_f1(counts), np.trace(counts) / counts.sum(), *class_f1(counts)]
        return [name, f"{fnc_score(counts):.2f}", *(f"{100 * share:.2f}" for share in shares)]

    classes = ["agree", "disagree", "discuss", "unrelated"]
    header = ["system", "FNC score", "macro-F1", "accuracy", *classes]
    print_table(header, (row(*scored) for scored in rows(training, test, arguments.work)))


if __name__ == "__main__":
    main()
