"""Texts whose sentences are marked as evidence: op-eds, and comments with their reasons.

An op-ed's key spans are one to three model-labelled sentences, and an argument is the supporting
sentences of one paragraph. A comment's crowd-marked reasons (Habernal et al., 2018) serve as both,
so a bare statement of its stance can count as a miss.
"""

import random
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from pathlib import Path

from stancetree.corpus.tables import read_table
from stancetree.errors import InputError
from stancetree.evaluation.corpora import read_examples
from stancetree.evaluation.examples import Example, is_among
from stancetree.text.paragraphs import Span, split_paragraphs
from stancetree.text.sentences import Sentence, split_sentences, squeeze


@dataclass(frozen=True)
class Case:
    """`arguments` are the author's distinct points, each as the spans that make it."""

    example: Example
    debate: str
    arguments: tuple[tuple[Span, ...], ...]

    @cached_property
    def sentences(self) -> list[Sentence]:
        return split_sentences(self.example.text)

    @cached_property
    def passages(self) -> list[str]:
        return [squeeze(self.example.text[found.start : found.end]) for found in self.sentences]

    def words(self, units: Collection[int] | None = None) -> int:
        chosen = range(len(self.passages)) if units is None else units
        return sum(len(self.passages[unit].split()) for unit in chosen)

    def matches(self, unit: int, marked: tuple[Span, ...]) -> bool:
        return is_among((self.sentences[unit].start, self.sentences[unit].end), marked)

    def excerpt(self, units: Collection[int]) -> str:
        """Join some of the sentences in reading order, and keep their paragraphs apart."""
        paragraphs = groupby(sorted(units), key=lambda unit: self.sentences[unit].paragraph)
        return "\n\n".join(" ".join(self.passages[unit] for unit in own) for _, own in paragraphs)


@dataclass(frozen=True)
class Corpus:
    """`cases` is a seeded sample of the `size` that qualify, and the rest are the two budgets."""

    name: str
    cases: list[Case]
    size: int
    sentences: int
    words: int


def read_corpora(data: Path, op_eds: int | None, comments: int) -> list[Corpus]:
    corpora = []
    for name, found, sample, sentences, words in (
        ("`rfd` test", _op_eds(data), op_eds, 3, 70),
        ("`arct_reasons`", _comments(data), comments, 2, 35),
    ):
        # A text of which most must be quoted leaves no choice to measure.
        cases = [case for case in found if len(case.sentences) >= 2 * sentences]
        if not cases:
            raise InputError(f"No text of {name} in {data} is long enough to use.", "bad_table")
        # Shuffled whole, so that a smaller sample is part of a larger one and shares its cache.
        random.Random(0).shuffle(cases)
        corpora.append(Corpus(name, cases[:sample], len(cases), sentences, words))
    return corpora


def _op_eds(data: Path) -> Iterator[Case]:
    path = data / "rfd" / "test.jsonl"
    for example, row in zip(read_examples(path), read_table(path, ["support"]), strict=True):
        if example.label in ("pro", "con") and example.key:
            by_paragraph = (
                tuple((start, end) for start, end in row.fields["support"] if first <= start < last)
                for first, last in split_paragraphs(example.text)
            )
            yield Case(example, example.claim, tuple(filter(None, by_paragraph)))


def _comments(data: Path) -> Iterator[Case]:
    """Only comments in ARC's related test pairs are unseen. Half get the claim that they oppose."""
    arc = read_examples(data / "arc" / "arc_stances_test.csv", data / "arc" / "arc_bodies.csv")
    unseen = {squeeze(example.text) for example in arc if example.label != "unrelated"}
    columns = ["text", "debate", "claim_supported", "claim_opposed", "reason_spans"]
    chance = random.Random(0)
    for row in read_table(data / "arct_reasons" / "reasons.derived.jsonl", columns):
        if row.problem:
            raise row.problem
        text, debate, supported, opposed, spans = (row.fields[name] for name in columns)
        if squeeze(text) in unseen:
            reasons = tuple((start, end) for start, end in spans)
            sides = Example(supported, text, "pro", reasons), Example(opposed, text, "con", reasons)
            yield Case(chance.choice(sides), debate, tuple((reason,) for reason in reasons))
