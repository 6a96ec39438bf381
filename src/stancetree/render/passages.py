"""A result's article as the HTML and Markdown reports lay it out.

Text is cut here, by code points. A browser counts UTF-16 units, and so is given no offsets.
"""

from bisect import bisect_right
from dataclasses import dataclass
from itertools import groupby

from stancetree.evidence.masses import Mass
from stancetree.records.result import Quotation, Result, Unit, Voice
from stancetree.render import voices
from stancetree.render.wording import is_conceded, mass_of, role, unread
from stancetree.text.paragraphs import split_paragraphs

_SHADES = (0.3, 1.0, 2.5)  # the weights at which a sentence's shading deepens


@dataclass(frozen=True, slots=True)
class Passage:
    """One unit. `gap` is the text between it and the unit before.

    `voice` is whose words it is, and `unread` is what its method calls a unit that it passed over.
    """

    index: int
    unit: Unit
    text: str
    gap: str
    paragraph: int
    quoted: bool
    voice: Voice | None
    unread: str

    @property
    def mass(self) -> Mass:
        return mass_of(self.unit)

    @property
    def conceded(self) -> bool:
        return is_conceded(self.unit)

    @property
    def side(self) -> str:
        """The side that it weighs for or, if it is conceded, the side that it voices."""
        if self.conceded and (voiced := self.unit.voiced):
            return "pro" if voiced["pro"] > voiced["con"] else "con"
        weight = self.mass.weight
        return "pro" if weight > 0 else "con" if weight < 0 else "none"

    @property
    def shade(self) -> int:
        weight = abs(self.mass.weight)
        return 1 + bisect_right(_SHADES, weight) if weight else 0

    @property
    def mark(self) -> str:
        """Its side in writing, so that colour is never the only sign of it."""
        size = f"{abs(self.mass.weight):.2f}" if self.mass.weight else ""
        return {"pro": "+", "con": "−", "none": ""}[self.side] + size

    @property
    def notes(self) -> list[str]:
        return [voices.credit(self.voice), *self._part] if self.voice else self._part

    @property
    def _part(self) -> list[str]:
        if self.unit.duplicate_of is not None:
            return [f"repeats number {self.unit.duplicate_of + 1}, and counts once"]
        if self.unit.mass is None:
            return ["quoted"] if self.quoted else ["not read"] if self.unit.pruned else []
        if self.unit.pruned:
            return [self.unread]
        return role(self.unit) or ["no weight for the author" if self.voice else "no weight"]


@dataclass(frozen=True, slots=True)
class Excerpt:
    """A quotation between its neighbours, with a line break wherever a paragraph ends."""

    quotation: Quotation
    passage: Passage
    before: str
    after: str


def passages_of(result: Result) -> list[Passage]:
    starts = [start for start, _ in split_paragraphs(result.text)]
    quoted = {quotation.unit for quotation in [*result.evidence, *result.counter_evidence]}
    ends = [0, *(unit.end for unit in result.units)]
    return [
        Passage(
            index,
            unit,
            result.text[unit.start : unit.end],
            result.text[ends[index] : unit.start],
            bisect_right(starts, unit.start),
            index in quoted,
            voices.speaker(result, unit),
            unread(result),
        )
        for index, unit in enumerate(result.units)
    ]


def paragraphs_of(passages: list[Passage]) -> list[list[Passage]]:
    return [list(own) for _, own in groupby(passages, key=lambda passage: passage.paragraph)]


def excerpts_of(quotations: list[Quotation], passages: list[Passage]) -> list[Excerpt]:
    return [_excerpt(quotation, passages) for quotation in quotations]


def _excerpt(quotation: Quotation, passages: list[Passage]) -> Excerpt:
    own = passages[quotation.unit]
    # The memory network can quote part of a sentence.
    before = _unwrapped(own.text[: quotation.start - own.unit.start])
    after = _unwrapped(own.text[quotation.end - own.unit.start :])
    if own.index > 0:
        earlier = passages[own.index - 1]
        before = _unwrapped(earlier.text) + _between(earlier, own) + before
    if own.index + 1 < len(passages):
        later = passages[own.index + 1]
        after += _between(own, later) + _unwrapped(later.text)
    return Excerpt(quotation, own, before, after)


def _between(earlier: Passage, later: Passage) -> str:
    return _unwrapped(later.gap) if earlier.paragraph == later.paragraph else "\n"


def _unwrapped(text: str) -> str:
    return text.replace("\n", " ")
