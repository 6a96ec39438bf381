"""The seeded stream of lessons: what is mixed, in what shares, and how it is varied."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import inf

from material import Material

from stancetree.training.stance.lessons import Lesson, Line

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
        "side_questions": 8, "opeds": 7, "weighed": 5, "oblique": 4, "letters": 3, "short": 1,
        "news": 1, "emergent": 1, "arguments": 2, "near_miss": 3, "neighbours": 3,
    }),
]
FAST_WARM_UP: Phases = [
    FIRST_STAGE[0],
    (3.4e6, {
        "rfd": 13, "side_questions": 16, "opeds": 24, "arc": 8, "procon": 16, "arguments": 14,
        "short": 2, "letters": 5, "near_miss": 2,
    }),
]
# fmt: on
_FORM_WEIGHTS = {"same": 15, "opposite": 17, "negated": 17, "question": 11, "topic": 10}
_ORIGINAL_WEIGHT = 35


def lessons(material: Material, phases: Phases, seed: int) -> Iterator[Lesson]:
    streams = {
        **{n: _passes(found, random.Random(f"{n} {seed}")) for n, found in material.train.items()},
        "arguments": _argument_lists(material, random.Random(f"arguments {seed}")),
        "near_miss": _near_misses(material, random.Random(f"near misses {seed}")),
        "neighbours": _neighbours(material, random.Random(f"neighbours {seed}")),
    }
    chance = random.Random(seed)
    for length, shares in phases:
        spent = dict.fromkeys(shares, 0)
        while sum(spent.values()) < length:
            name = min(shares, key=lambda source: spent[source] / shares[source])
            lesson = _varied(next(streams[name]), material, chance)
            spent[name] += len(lesson.claim) + len(lesson.text())
            yield lesson


def reworded(lesson: Lesson, kind: str, material: Material) -> Lesson:
    """Put the lesson's claim in another form, with the labels that then hold."""
    claim = material.forms.of(lesson.claim)[kind]
    contrary = kind in ("opposite", "negated")
    return lesson.reversed_for(claim) if contrary else replace(lesson, claim=claim)


def _passes(source: list[Lesson], chance: random.Random) -> Iterator[Lesson]:
    while True:
        yield from chance.sample(source, len(source))


def _varied(lesson: Lesson, material: Material, chance: random.Random) -> Lesson:
    if lesson.stance != "unrelated" and len(lesson.lines) > 2 and chance.random() < 0.08:
        lesson = _with_digression(lesson, material, chance)
    kinds = list(material.forms.of(lesson.claim))
    weights = [_ORIGINAL_WEIGHT, *(_FORM_WEIGHTS[kind] for kind in kinds)]
    if kind := chance.choices([None, *kinds], weights)[0]:
        lesson = reworded(lesson, kind, material)
    # Some corpora write every claim in title case and others never do, which must not matter.
    if chance.random() < 0.15:
        lesson = replace(lesson, claim=lesson.claim.capitalize().rstrip("."))
    if chance.random() < 0.03:
        lines = tuple(replace(line, text=line.text.lower()) for line in lesson.lines)
        lesson = replace(lesson, lines=lines)
    return lesson


def _with_digression(lesson: Lesson, material: Material, chance: random.Random) -> Lesson:
    """Put a few opinionated sentences on another subject between two paragraphs."""
    donor = chance.choice(material.train[chance.choice(["arc", "procon"])])
    if material.similarity(lesson.claim, donor.claim) > 0.2:
        return lesson
    after = chance.randint(-1, lesson.lines[-1].paragraph)
    own = [replace(line, paragraph=2 * line.paragraph) for line in lesson.lines]
    added = [_off_topic(line, 2 * after + 1) for line in donor.lines[:3]]
    return replace(lesson, lines=tuple(sorted(own + added, key=lambda line: line.paragraph)))


def _off_topic(line: Line, paragraph: int) -> Line:
    return Line(line.text, paragraph, side="none", rank=0, topical=False)


def _near_misses(material: Material, chance: random.Random) -> Iterator[Lesson]:
    articles = [
        lesson for name in ("rfd", "arc", "procon", "fnc") for lesson in material.train[name]
    ]
    claims = sorted({lesson.claim for lesson in articles})
    for lesson in _passes(articles, chance):
        if others := material.near_misses(lesson.claim, claims):
            yield _unrelated_excerpt(lesson, chance.choice(others), chance)


def _neighbours(material: Material, chance: random.Random) -> Iterator[Lesson]:
    """Yield articles under claims that borrow their own claim's words, for another subject."""
    names = ("rfd", "arc", "opeds", "letters")
    articles = [lesson for name in names for lesson in material.train[name]]
    for lesson in _passes(articles, chance):
        if neighbour := material.forms.neighbour_of(lesson.claim):
            yield _unrelated_excerpt(lesson, neighbour, chance)


def _unrelated_excerpt(lesson: Lesson, claim: str, chance: random.Random) -> Lesson:
    first = chance.randrange(max(1, len(lesson.lines) - 5))
    lines = tuple(_off_topic(line, line.paragraph) for line in lesson.lines[first:][:6])
    return Lesson(claim, lines, "unrelated")


def _argument_lists(material: Material, chance: random.Random) -> Iterator[Lesson]:
    """Yield lone arguments, and lists from both sides, where copying a neighbour fails."""
    claims = sorted(material.arguments)
    # Some claims have hundreds of arguments. Variety of claims teaches more.
    weights = [len(material.arguments[claim]) ** 0.4 for claim in claims]
    while True:
        [claim] = chance.choices(claims, weights)
        pool = material.arguments[claim]
        picked = chance.sample(pool, min(len(pool), chance.choice([1, 1, 2, 3, 4, 5, 6])))
        sides = {side for _, side in picked}
        stance = sides.pop() if len(sides) == 1 else None
        lines = tuple(
            Line(text, number, side, held=True if stance else None, topical=True)
            for number, (text, side) in enumerate(picked)
        )
        yield Lesson(claim, lines, stance)  # type: ignore[arg-type]
