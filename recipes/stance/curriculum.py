"""The seeded stream of lessons: what is mixed, in what shares, and how it is varied."""

import random
from collections.abc import Iterator
from dataclasses import replace

from material import Material

from stancetree.training.stance.lessons import Lesson, Line

# Each phase lasts for so many characters of text, shared out among the sources.
PHASES: list[tuple[float, dict[str, float]]] = [
    (
        1.2e6,
        {
            "arguments": 36,
            "arc": 18,
            "procon": 18,
            "rfd": 14,
            "emergent": 2,
            "short": 4,
            "news": 4,
            "near_miss": 4,
        },
    ),
    (
        float("inf"),
        {
            "rfd": 13,
            "side_questions": 14,
            "opeds": 20,
            "arc": 11,
            "procon": 10,
            "procon_verdicts": 3,
            "fnc": 9,
            "arguments": 6,
            "short": 2,
            "letters": 7,
            "news": 2,
            "emergent": 1,
            "near_miss": 2,
        },
    ),
]
_FORM_WEIGHTS = {"same": 15, "opposite": 17, "negated": 17, "question": 11, "topic": 10}
_ORIGINAL_WEIGHT = 35


def lessons(material: Material) -> Iterator[Lesson]:
    streams = {
        name: _passes(material.train[name], random.Random(name)) for name in material.train
    } | {"arguments": _argument_lists(material), "near_miss": _near_misses(material)}
    chance = random.Random(0)
    for length, shares in PHASES:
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
    if len(lesson.lines) > 2 and chance.random() < 0.08:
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


def _near_misses(material: Material) -> Iterator[Lesson]:
    chance = random.Random("near misses")
    articles = [
        lesson for name in ("rfd", "arc", "procon", "fnc") for lesson in material.train[name]
    ]
    claims = sorted({lesson.claim for lesson in articles})
    for lesson in _passes(articles, chance):
        if others := material.near_misses(lesson.claim, claims):
            first = chance.randrange(max(1, len(lesson.lines) - 5))
            lines = tuple(_off_topic(line, line.paragraph) for line in lesson.lines[first:][:6])
            yield Lesson(chance.choice(others), lines, "unrelated")


def _argument_lists(material: Material) -> Iterator[Lesson]:
    """Yield lone arguments, and lists from both sides, where copying a neighbour fails."""
    chance = random.Random("arguments")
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
