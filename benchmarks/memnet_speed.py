"""Pairs a second with the shipped memory network: python benchmarks/memnet_speed.py DATA/fnc1"""

import argparse
import time
from pathlib import Path

from stancetree.detector import Detector
from stancetree.evaluation.corpora import read_examples, sample

PAIRS = 2_000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fnc1", type=Path)
    folder = parser.parse_args().fnc1
    test = read_examples(
        folder / "competition_test_stances.csv", folder / "competition_test_bodies.csv"
    )
    orders = {
        "a new article each time": list({e.text: e for e in sample(test, PAIRS)}.values()),
        "grouped by article": sorted(test, key=lambda example: example.text)[:PAIRS],
    }
    for name, examples in orders.items():
        detector = Detector("memnet")
        start = time.perf_counter()
        count = sum(1 for _ in detector.explain_many((e.claim, e.text) for e in examples))
        print(f"{name}: {count / (time.perf_counter() - start):.0f} pairs a second ({count} pairs)")


if __name__ == "__main__":
    main()
