"""How often a verdict on an op-ed flips when its claim is negated.

python benchmarks/negation.py DATA

None of `rfd` test's 48 claims is worded as a negation. Each negation was model-written from the
claim alone. Becoming neutral or unrelated is no flip. A wrong verdict can flip too, so macro-F1 is
given under both forms. Brackets hold 95% bootstrap intervals over whole debates.
"""

import hashlib
import json
from argparse import Namespace
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from figures import mean, print_table, shown
from verdicts import OPPOSITE, Reader, Store, Verdict, count, options, run

from stancetree.errors import InputError
from stancetree.evaluation.corpora import read_examples, sample
from stancetree.evaluation.examples import Example
from stancetree.evaluation.metrics import macro_f1_estimate
from stancetree.progress import watched

NEGATIONS = Path(__file__).parent / "data" / "negations.json"


class Trial(NamedTuple):
    example: Example
    plain: Verdict
    negated: Verdict


def negate(claim: str, edits: Mapping[str, tuple[int, int, str]]) -> str:
    """The claims are the corpus's text, so only an edit is stored, under the claim's digest."""
    digest = hashlib.sha1(claim.encode(), usedforsecurity=False).hexdigest()
    if digest not in edits:
        raise InputError(f"{NEGATIONS} has no negation of {claim!r}. Add one under {digest}.")
    at, dropped, added = edits[digest]
    words = claim.split()
    return " ".join([*words[:at], added, *words[at + dropped :]])


def measure(arguments: Namespace, store: Store) -> None:
    edits = json.loads(NEGATIONS.read_text("utf-8"))["edits"]
    every = read_examples(arguments.data / "rfd" / "test.jsonl")
    examples = sample(every, arguments.sample)
    negated = {example.claim: negate(example.claim, edits) for example in examples}
    reader = Reader(arguments.model, store)
    trials = [
        Trial(own, reader.read(own.claim, own.text), reader.read(negated[own.claim], own.text))
        for own in watched(examples, len(examples), "Reading", "pairs")
    ]
    print(f"Model: {reader.name}.\n")
    print(f"{len(examples)} of {len(every)} op-eds (seed 0), on {len(negated)} claims.\n")
    print_flips([trial for trial in trials if trial.plain.stance in OPPOSITE])
    if labelled := [trial for trial in trials if trial.example.label in OPPOSITE]:
        print_accuracy(labelled)


def print_flips(trials: Sequence[Trial]) -> None:
    parts = {
        "pro or con": trials,
        **{side: [own for own in trials if own.plain.stance == side] for side in OPPOSITE},
        "right": [own for own in trials if own.plain.stance == own.example.label],
        "wrong": [own for own in trials if own.plain.stance != own.example.label],
    }
    rows = []
    for name, part in parts.items():
        claims = [own.example.claim for own in part]
        outcomes = (
            [[own.negated.stance == OPPOSITE[own.plain.stance]] for own in part],
            [[own.negated.stance == own.plain.stance] for own in part],
            [[own.negated.stance not in OPPOSITE] for own in part],
        )
        if part:
            rows.append([name, len(part), *(mean(found, claims).shown() for found in outcomes)])
    print_table(["verdict on the plain claim", "op-eds", "flips", "stays", "loses its side"], rows)


def print_accuracy(trials: Sequence[Trial]) -> None:
    claims = [own.example.claim for own in trials]
    gold = [own.example.label for own in trials]
    forms = {
        "plain": (gold, [own.plain.side for own in trials]),
        "negated": ([OPPOSITE[label] for label in gold], [own.negated.side for own in trials]),
    }
    print_table(
        ["claim", f"pro against con, macro-F1, on the {len(trials)} so labelled"],
        ([name, shown(macro_f1_estimate(*own, claims), "{:.3f}")] for name, own in forms.items()),
    )


if __name__ == "__main__":
    parser = options(__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds rfd")
    parser.add_argument("--sample", type=count, help="a seeded sample of op-eds, in place of all")
    run(measure, parser)
