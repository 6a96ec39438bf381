"""Sarcasm and implied stance, on model-written texts, each beside a plain way to say the same.

python benchmarks/indirect.py

The plain twin is the sarcasm said straight, or the same text with its conclusion added. Brackets
hold 95% bootstrap intervals over single texts.
"""

import json
from argparse import Namespace
from pathlib import Path

from figures import SHARE_GAP, mean, print_table
from verdicts import OPPOSITE, Reader, Store, count, options, run

INDIRECT = Path(__file__).parent / "data" / "indirect.jsonl"


def measure(arguments: Namespace, store: Store) -> None:
    every = [json.loads(line) for line in INDIRECT.read_text("utf-8").splitlines()]
    reader = Reader(arguments.model, store)
    rows = []
    for kind in ("sarcasm", "implied"):
        cases = [case for case in every if case["kind"] == kind][: arguments.texts]
        read = [
            (
                case["label"],
                *(reader.read(case["claim"], case[f]).stance for f in ("text", "plain")),
            )
            for case in cases
        ]
        right, wrong, neither, plainly = (
            mean(found, range(len(cases)))
            for found in (
                [[stance == label] for label, stance, _ in read],
                [[stance == OPPOSITE[label]] for label, stance, _ in read],
                [[stance not in OPPOSITE] for _, stance, _ in read],
                [[plain == label] for label, _, plain in read],
            )
        )
        shares = (share.shown() for share in (right, wrong, neither, plainly))
        rows.append([kind, len(cases), *shares, (right - plainly).shown(SHARE_GAP)])
    print(f"Model: {reader.name}.\n")
    header = ["right side", "wrong side", "no side", "right when said plainly", "indirect − plain"]
    print_table(["kind", "texts", *header], rows)


if __name__ == "__main__":
    parser = options(__doc__)
    parser.add_argument("--texts", type=count, help="only the first few of each kind")
    run(measure, parser)
