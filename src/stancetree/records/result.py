"""What every method returns, and its JSON form. Offsets are half-open, in code points of `text`."""

import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields, replace
from typing import Any, Literal, Self, TypeVar, cast

from stancetree.errors import InputError

SCHEMA = 1

Stance = Literal["pro", "con", "neutral", "unrelated"]
STANCES: tuple[Stance, ...] = ("pro", "con", "neutral", "unrelated")
Genre = Literal["news", "opinion"]
NOT_ENGLISH = "not_english"  # such a result needs review, however sure the model was
_LOW_CONFIDENCE = "low_confidence"
_Label = TypeVar("_Label")


@dataclass(frozen=True, slots=True)
class Quotation:
    """A passage, word for word, the index of its unit, and the PDF page on which it starts.

    `speaker` is None for the author's own words, and for those of someone who is never named.
    """

    unit: int
    start: int
    end: int
    text: str
    page: int | None = None
    speaker: str | None = None


@dataclass(frozen=True, slots=True)
class Voice:
    """Someone whom the article cites, the spans that name them, and their own stance."""

    name: str | None
    mentions: list[list[int]]
    stance: Stance
    belief: dict[str, float]
    evidence: list[Quotation]


@dataclass(frozen=True, slots=True)
class Source:
    """Where an article came from, so that it can be cited. What is not known is None."""

    location: str | None = None
    title: str | None = None
    author: str | None = None
    date: str | None = None
    words: int | None = None


@dataclass(frozen=True, slots=True)
class Unit:
    """One sentence, or clause, and its part in the verdict. What a method lacks is None."""

    start: int
    end: int
    voiced: dict[str, float] | None = None
    commitment: float | None = None
    relevance: float | None = None
    pruned: bool = False
    duplicate_of: int | None = None
    mass: dict[str, float] | None = None
    parent: int | None = None
    relation: str | None = None
    subtree_belief: dict[str, float] | None = None
    prominence: float | None = None
    speaker: int | None = None  # an index into the result's voices


@dataclass(frozen=True, slots=True)
class Notice:
    """A reason to read a result with care."""

    code: str
    message: str


@dataclass(frozen=True, slots=True)
class Result:
    """Where an article's author stands on a claim, the quotations that show it, and their sum."""

    claim: str
    text: str = field(repr=False)
    stance: Stance
    probabilities: dict[str, float]
    belief: dict[str, float] | None
    log_odds: float | None
    balance: float | None
    evidence: list[Quotation]
    counter_evidence: list[Quotation]
    units: list[Unit] = field(repr=False)
    model: dict[str, Any] = field(repr=False)
    warnings: list[Notice] = field(default_factory=list)
    source: Source | None = None
    needs_review: bool | None = None
    reads_as: Genre | None = None
    voices: list[Voice] | None = field(default=None, repr=False)

    def marked_for_review(self, min_confidence: float) -> Self:
        """Set `needs_review`, with a warning if the verdict's probability is under the minimum."""
        check_min_confidence(min_confidence)
        doubts = review_notices(self.probabilities[self.stance], min_confidence)
        others = [notice for notice in self.warnings if notice.code != _LOW_CONFIDENCE]
        is_foreign = any(notice.code == NOT_ENGLISH for notice in others)
        return replace(self, needs_review=bool(doubts) or is_foreign, warnings=[*others, *doubts])

    def to_dict(self) -> dict[str, Any]:
        """Return the result as plain values, ready for JSON."""
        return {"schema": SCHEMA, **asdict(self)}

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any]) -> Self:
        """Open what `to_dict` gave, or a successful row of a batch's output."""
        if stored.get("schema") != SCHEMA:
            raise InputError(
                f"This result has schema {stored.get('schema')!r}, and this version of stancetree "
                f"reads {SCHEMA}.",
                "unknown_schema",
            )
        nested = {
            "evidence": Quotation,
            "counter_evidence": Quotation,
            "units": Unit,
            "warnings": Notice,
        }
        required = [f.name for f in fields(cls) if f.default is not None]
        if absent := [name for name in required if name not in stored]:
            raise InputError(f"This is not a whole result: it has no {absent[0]}.", "bad_result")
        try:
            values = known_fields(cls, stored)
            for name, kind in nested.items():
                values[name] = [kind(**known_fields(kind, item)) for item in stored[name]]
            if stored.get("source") is not None:
                values["source"] = Source(**known_fields(Source, stored["source"]))
            if stored.get("voices") is not None:
                values["voices"] = list(map(_voice, stored["voices"]))
            return cls(**values)
        except (AttributeError, KeyError, TypeError) as error:
            raise InputError(f"This is not a whole result: {error}.", "bad_result") from error


def opposite(label: _Label) -> _Label:
    """Swap pro and con, and leave any other label as it is.

    >>> opposite("pro"), opposite("con"), opposite("neutral")
    ('con', 'pro', 'neutral')
    """
    return cast(_Label, "con" if label == "pro" else "pro" if label == "con" else label)


def check_min_confidence(value: float) -> None:
    if not 0 <= value <= 1:
        raise InputError(
            f"The minimum confidence must be from 0 to 1, such as 0.8, got {value:g}.", "bad_option"
        )


def review_notices(confidence: float, min_confidence: float) -> list[Notice]:
    """Return the warning, if one is due. It rounds down, so as never to say 80% is under 80%.

    >>> review_notices(0.79999, 0.8)[0].message
    'Review this result: its confidence, 79.9%, is under the minimum of 80%.'
    """
    if confidence >= min_confidence:
        return []
    message = (
        f"Review this result: its confidence, {math.floor(1_000 * confidence) / 10:g}%, is under "
        f"the minimum of {100 * min_confidence:g}%."
    )
    return [Notice(_LOW_CONFIDENCE, message)]


def _voice(stored: Mapping[str, Any]) -> Voice:
    evidence = [Quotation(**known_fields(Quotation, item)) for item in stored["evidence"]]
    return replace(Voice(**known_fields(Voice, stored)), evidence=evidence)


def known_fields(kind: Any, stored: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in stored.items() if name in kind.__dataclass_fields__}
