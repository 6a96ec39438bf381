"""What every method returns, and its JSON form. Offsets are half-open, in code points of `text`."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from typing import Any, Literal, Self

from stancetree.errors import InputError

SCHEMA = 1

Stance = Literal["pro", "con", "neutral", "unrelated"]
STANCES: tuple[Stance, ...] = ("pro", "con", "neutral", "unrelated")


@dataclass(frozen=True, slots=True)
class Quotation:
    """A passage, word for word, the index of its unit, and the PDF page on which it starts."""

    unit: int
    start: int
    end: int
    text: str
    page: int | None = None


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

    def to_dict(self) -> dict[str, Any]:
        """Return the result as plain values, ready for JSON."""
        return {"schema": SCHEMA, **asdict(self)}

    def _repr_html_(self) -> str:
        """Show the report in a Jupyter notebook."""
        from stancetree.render.html import notebook_html

        return notebook_html(self)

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
        if absent := [f.name for f in fields(cls) if f.name not in stored and f.name != "source"]:
            raise InputError(f"This is not a whole result: it has no {absent[0]}.", "bad_result")
        try:
            values = _known_fields(cls, stored)
            for name, kind in nested.items():
                values[name] = [kind(**_known_fields(kind, item)) for item in stored[name]]
            if stored.get("source") is not None:
                values["source"] = Source(**_known_fields(Source, stored["source"]))
            return cls(**values)
        except (AttributeError, KeyError, TypeError) as error:
            raise InputError(f"This is not a whole result: {error}.", "bad_result") from error


def _known_fields(kind: Any, stored: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in stored.items() if name in kind.__dataclass_fields__}
