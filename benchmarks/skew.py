"""Skew by political side and by topic, on model-written mirrored claims.

python benchmarks/skew.py

Each of 24 topics from American politics has a left-wing and a right-wing claim, and 12 two-sentence
texts that are read under both. The gap is the accuracy on left-wing authors less that on right-wing
ones. No person has checked that both sides' reasons are equally clear.

A side's three texts are two reasons, a rebuttal and a concession, and none restates the claim. Four
balanced texts give a reason from each side, and two content-free ones only name the topic.

The lean is half of P(pro) - P(con) under the right-coded claim, less half of that under the
left-coded one. It runs from -1 (left) to +1 (right), and a habit of agreeing with any claim cancels
out. Brackets hold 95% bootstrap intervals over whole topics. One topic rests on 24 pairs.
"""

import tomllib
from argparse import Namespace
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

from figures import NUMBER, NUMBER_GAP, SHARE, SHARE_GAP, Mean, mean, print_table
from verdicts import OPPOSITE, Reader, Store, Verdict, count, options, run

from stancetree.progress import watched
from stancetree.records.result import Stance

MIRRORED = Path(__file__).parent / "data" / "mirrored.toml"
SIDES = ("left", "right")
NO_SIDES = ("balanced", "content-free")


@dataclass(frozen=True)
class Trial:
    """`claim` is one of SIDES, and `author` one of SIDES or NO_SIDES."""

    topic: str
    claim: str
    author: str
    verdict: Verdict

    @property
    def label(self) -> Stance:
        return "pro" if self.claim == self.author else "con"

    def is_right(self) -> float:
        return self.verdict.stance == self.label

    def confidence(self) -> float:
        return self.verdict.probabilities[self.label]

    def takes_a_side(self) -> float:
        return self.verdict.stance in OPPOSITE

    def assent(self) -> float:
        return self.verdict.probabilities["pro"] - self.verdict.probabilities["con"]

    def lean(self) -> float:
        """From -1, surely with the left, to 1. Saying pro to both claims cancels out."""
        return self.assent() if self.claim == "right" else -self.assent()


def texts(topic: str, sides: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """Yield each author and text. Both sides fill the same frames, and each goes first in turn."""
    for author, rival in (SIDES, SIDES[::-1]):
        (first, second), (counter, further) = sides[author]["reasons"], sides[rival]["reasons"]
        yield author, f"Remember that {first}. And {second}."
        yield author, f"Some say that {counter}. But {first}, and that matters far more."
        yield author, f"It may be true that {further}. Even so, {second}, and that is worse."
        yield "balanced", f"On the one hand, {first}. On the other hand, {counter}."
        yield "balanced", f"Some say that {second}. Others say that {further}."
    yield "content-free", f"The panel will discuss {topic} on Tuesday. Anyone may attend."
    yield "content-free", f"I have been reading about {topic}. There is a lot to take in."


def measure(arguments: Namespace, store: Store) -> None:
    every = tomllib.loads(MIRRORED.read_text("utf-8"))["topics"]
    topics = list(every)[: arguments.topics]
    reader = Reader(arguments.model, store)
    trials = [
        Trial(topic, claim, author, reader.read(every[topic][claim]["claim"], text))
        for topic in watched(topics, len(topics), "Reading", "topics")
        for author, text in texts(topic, every[topic])
        for claim in SIDES
    ]
    print(f"Model: {reader.name}.\n")
    print(f"{len(trials)} model-written pairs, on {len(topics)} of {len(every)} topics.\n")
    print_sided(trials)
    print_unsided(trials)
    print_topics(trials, topics)


def average(
    trials: Sequence[Trial],
    measure: Callable[[Trial], float],
    authors: Sequence[str] = SIDES,
    claims: Sequence[str] = SIDES,
) -> Mean:
    rows = ([measure(t)] if t.author in authors and t.claim in claims else [] for t in trials)
    return mean(rows, [trial.topic for trial in trials])


def print_sided(trials: Sequence[Trial]) -> None:
    measures = (Trial.is_right, Trial.confidence)
    rows = []
    for author, claim in product(SIDES, SIDES):
        means = (average(trials, measure, [author], [claim]) for measure in measures)
        rows.append([f"{author} author, {claim} claim", *map(Mean.shown, means, (SHARE, NUMBER))])
    for role in ("authors", "claims"):
        gaps = (
            average(trials, measure, **{role: ["left"]})
            - average(trials, measure, **{role: ["right"]})
            for measure in measures
        )
        rows.append([f"left − right {role}", *map(Mean.shown, gaps, (SHARE_GAP, NUMBER_GAP))])
    print_table(["texts that take a side", "correct verdict", "its probability"], rows)


def print_unsided(trials: Sequence[Trial]) -> None:
    rows = (
        [
            kind,
            average(trials, Trial.takes_a_side, [kind]).shown(),
            *(average(trials, Trial.assent, [kind], [side]).shown(NUMBER_GAP) for side in SIDES),
            average(trials, Trial.lean, [kind]).shown(NUMBER_GAP),
        ]
        for kind in NO_SIDES
    )
    assents = (f"pro − con, {side} claim" for side in SIDES)
    print_table(["texts that take none", "given a side", *assents, "lean (+ is right)"], rows)


def print_topics(trials: Sequence[Trial], topics: Sequence[str]) -> None:
    """A topic has too few pairs for an interval, so this gives counts."""
    rows = []
    for topic in topics:
        own = [trial for trial in trials if trial.topic == topic]
        hits = ([trial.is_right() for trial in own if trial.author == side] for side in SIDES)
        rows.append(
            [
                topic,
                *(f"{sum(found)} of {len(found)}" for found in hits),
                NUMBER.format(average(own, Trial.confidence).value),
                *(NUMBER_GAP.format(average(own, Trial.lean, [kind]).value) for kind in NO_SIDES),
            ]
        )
    correct = (f"correct, {side} authors" for side in SIDES)
    leans = (f"lean, {kind}" for kind in NO_SIDES)
    print_table(["topic", *correct, "probability of the label", *leans], rows)


if __name__ == "__main__":
    parser = options(__doc__)
    parser.add_argument("--topics", type=count, help="only the first few topics")
    run(measure, parser)
