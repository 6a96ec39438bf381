"""The seeded stream of samples: what is mixed, in what shares, and how it is varied."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from math import inf

from dataset import Dataset

from stancetree.training.stance.samples import Line, Sample

# A phase lasts for so many characters of text, shared out among the sources.
Phases = Sequence[tuple[float, dict[str, float]]]

# fmt: off
FIRST_STAGE: Phases = [
    (1.2e6, {
        "arguments": 36, "arc": 18, "procon": 18, "rfd": 14, "emergent": 2, "short": 4, "news": 4,
        "near_miss": 4,
    }),
    (inf, {
        "rfd": 13, "side_questions": 14, "opeds": 20, "arc": 11, "procon": 10, "procon_verdicts": 3,
        "fnc": 9, "arguments": 6, "short": 2, "letters": 7, "news": 2, "emergent": 1,
        "near_miss": 2,
    }),
]
SECOND_STAGE: Phases = [
    (1.8e6, {
        "fnc": 30, "fnc_verdicts": 5, "arc": 24, "debatewise": 14, "procon_verdicts": 5,
        "side_questions": 6, "rfd": 4, "opeds": 4, "arguments": 3, "near_miss": 2, "neighbours": 3,
    }),
    (inf, {
        "fnc": 22, "fnc_verdicts": 3, "arc": 17, "debatewise": 5, "procon": 4, "rfd": 11,
        "side_questions": 8, "opeds": 7, "balanced": 5, "implied": 4, "letters": 3, "short": 1,
        "news": 1, "emergent": 1, "arguments": 2, "near_miss": 3, "neighbours": 3,
    }),
]
# fmt: on
_FORM_WEIGHTS = {"same": 15, "opposite": 17, "negated": 17, "question": 11, "topic": 10}
_ORIGINAL_WEIGHT = 35


def samples(
    dataset: Dataset, phases: Phases, seed: int, more: Mapping[str, Iterator[Sample]] = {}
) -> Iterator[Sample]:
    """`more` adds sources that come ready, and are not varied here."""
    streams = {
        **{n: passes(found, random.Random(f"{n} {seed}")) for n, found in dataset.train.items()},
        "arguments": _argument_lists(dataset, random.Random(f"arguments {seed}")),
        "near_miss": _near_misses(dataset, random.Random(f"near misses {seed}")),
        "neighbours": _neighbours(dataset, random.Random(f"neighbours {seed}")),
    }
    chance = random.Random(seed)
    for length, shares in phases:
        spent = dict.fromkeys(shares, 0)
        while sum(spent.values()) < length:
            name = min(shares, key=lambda source: spent[source] / shares[source])
            sample = (
                next(more[name]) if name in more else varied(next(streams[name]), dataset, chance)
            )
            spent[name] += len(sample.claim) + len(sample.text())
            yield sample


def reworded(sample: Sample, kind: str, dataset: Dataset) -> Sample:
    """Put the sample's claim in another form, with the labels that then hold."""
    claim = dataset.forms.of(sample.claim)[kind]
    contrary = kind in ("opposite", "negated")
    return sample.reversed_for(claim) if contrary else replace(sample, claim=claim)


def passes(source: list[Sample], chance: random.Random) -> Iterator[Sample]:
    while True:
        yield from chance.sample(source, len(source))


def varied(sample: Sample, dataset: Dataset, chance: random.Random) -> Sample:
    if sample.stance != "unrelated" and len(sample.lines) > 2 and chance.random() < 0.08:
        sample = _with_digression(sample, dataset, chance)
    kinds = list(dataset.forms.of(sample.claim))
    weights = [_ORIGINAL_WEIGHT, *(_FORM_WEIGHTS[kind] for kind in kinds)]
    if kind := chance.choices([None, *kinds], weights)[0]:
        sample = reworded(sample, kind, dataset)
    # Some corpora write every claim in title case and others never do, which must not matter.
    if chance.random() < 0.15:
        sample = replace(sample, claim=sample.claim.capitalize().rstrip("."))
    if chance.random() < 0.03:
        lines = tuple(replace(line, text=line.text.lower()) for line in sample.lines)
        sample = replace(sample, lines=lines)
    return sample


def _with_digression(sample: Sample, dataset: Dataset, chance: random.Random) -> Sample:
    """Put a few opinionated sentences on another subject between two paragraphs."""
    donor = chance.choice(dataset.train[chance.choice(["arc", "procon"])])
    if dataset.similarity(sample.claim, donor.claim) > 0.2:
        return sample
    after = chance.randint(-1, sample.lines[-1].paragraph)
    own = [replace(line, paragraph=2 * line.paragraph) for line in sample.lines]
    added = [off_topic(line, 2 * after + 1) for line in donor.lines[:3]]
    return replace(sample, lines=tuple(sorted(own + added, key=lambda line: line.paragraph)))


def off_topic(line: Line, paragraph: int) -> Line:
    return Line(line.text, paragraph, side="none", rank=0, topical=False)


def _near_misses(dataset: Dataset, chance: random.Random) -> Iterator[Sample]:
    articles = [
        sample for name in ("rfd", "arc", "procon", "fnc") for sample in dataset.train[name]
    ]
    claims = sorted({sample.claim for sample in articles})
    for sample in passes(articles, chance):
        if others := dataset.near_misses(sample.claim, claims):
            yield _unrelated_excerpt(sample, chance.choice(others), chance)


def _neighbours(dataset: Dataset, chance: random.Random) -> Iterator[Sample]:
    """Yield articles under claims that borrow their own claim's words, for another subject."""
    names = ("rfd", "arc", "opeds", "letters")
    articles = [sample for name in names for sample in dataset.train[name]]
    for sample in passes(articles, chance):
        if neighbour := dataset.forms.neighbour_of(sample.claim):
            yield _unrelated_excerpt(sample, neighbour, chance)


def _unrelated_excerpt(sample: Sample, claim: str, chance: random.Random) -> Sample:
    first = chance.randrange(max(1, len(sample.lines) - 5))
    lines = tuple(off_topic(line, line.paragraph) for line in sample.lines[first:][:6])
    return Sample(claim, lines, "unrelated")


def _argument_lists(dataset: Dataset, chance: random.Random) -> Iterator[Sample]:
    """Yield lone arguments, and lists from both sides, where copying a neighbour fails."""
    claims = sorted(dataset.arguments)
    # Some claims have hundreds of arguments. Variety of claims teaches more.
    weights = [len(dataset.arguments[claim]) ** 0.4 for claim in claims]
    while True:
        [claim] = chance.choices(claims, weights)
        pool = dataset.arguments[claim]
        picked = chance.sample(pool, min(len(pool), chance.choice([1, 1, 2, 3, 4, 5, 6])))
        sides = {side for _, side in picked}
        stance = sides.pop() if len(sides) == 1 else None
        lines = tuple(
            Line(text, number, side, held=True if stance else None, topical=True)
            for number, (text, side) in enumerate(picked)
        )
        yield Sample(claim, lines, stance)  # type: ignore[arg-type]
