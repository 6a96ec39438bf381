"""What a comparison returns, and its JSON form."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal, Self

from stancetree.errors import InputError
from stancetree.records.result import STANCES, Notice, Result, known_fields

SCHEMA = 1

Overall = Literal["pro", "con", "neutral", "mixed"]


@dataclass(frozen=True, slots=True)
class Entry:
    """One article: its `result`, or else the `error` that kept it from being read.

    `duplicate_of` is the index of the entry that is counted in place of this copy, and `input`
    holds the other columns of its row in a table.
    """

    name: str
    result: Result | None = field(default=None, repr=False)
    error: Notice | None = None
    duplicate_of: int | None = None
    input: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Statement:
    """A quotation from the entry at index `article`. `held` says if its author takes that side.

    `speaker` names the source whose words it is, as in a result's quotations.
    """

    article: int
    unit: int
    text: str
    page: int | None
    held: bool
    speaker: str | None = None


@dataclass(frozen=True, slots=True)
class Argument:
    """Quotations for one side, `pro` or `con`, that say much the same, most typical first."""

    side: str
    quotations: list[Statement]

    @property
    def articles(self) -> int:
        return len({said.article for said in self.quotations})


@dataclass(frozen=True, slots=True)
class Appearance:
    """The voice at index `voice` in the result of the entry at index `article`, and its stance."""

    article: int
    voice: int
    stance: str


@dataclass(frozen=True, slots=True)
class Speaker:
    """One source across the articles, surest appearance first. It is `mixed` if on both sides."""

    name: str | None
    stance: Overall
    appearances: list[Appearance]

    @property
    def articles(self) -> int:
        return len({own.article for own in self.appearances})


@dataclass(frozen=True, slots=True, repr=False)
class Comparison:
    """Articles in the order given, and arguments with the most widely made first.

    `voices` are the sources that speak on the claim, or None if the method does not find any.
    """

    claim: str
    articles: list[Entry]
    arguments: list[Argument]
    voices: list[Speaker] | None = None

    @property
    def counts(self) -> dict[str, int]:
        """Count the articles that were `read`, the `distinct` ones, and those of each stance.

        One that needs review, since it is not in English, counts for no stance.
        """
        distinct = distinct_results(self.articles).values()
        stances = [result.stance for result in distinct if not result.needs_review]
        read = sum(entry.result is not None for entry in self.articles)
        return {
            "read": read,
            "distinct": len(distinct),
            "failed": len(self.articles) - read,
            **{stance: stances.count(stance) for stance in STANCES},
        }

    def __repr__(self) -> str:
        return f"Comparison(claim={self.claim!r}, counts={self.counts})"

    def to_dict(self) -> dict[str, Any]:
        """Return the comparison as plain values, ready for JSON."""
        return {
            "schema": SCHEMA,
            "claim": self.claim,
            "counts": self.counts,
            "arguments": [asdict(argument) for argument in self.arguments],
            "voices": self.voices and [asdict(speaker) for speaker in self.voices],
            "articles": [
                asdict(replace(entry, result=None))
                | {"result": entry.result and entry.result.to_dict()}
                for entry in self.articles
            ],
        }

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any]) -> Self:
        """Open what `to_dict` gave."""
        if stored.get("schema") != SCHEMA:
            raise InputError(
                f"This comparison has schema {stored.get('schema')!r}, and this version of "
                f"stancetree reads {SCHEMA}.",
                "unknown_schema",
            )
        try:
            articles = [_entry(entry) for entry in stored["articles"]]
            arguments = [_argument(own) for own in stored["arguments"]]
            voices = stored.get("voices") and [_speaker(own) for own in stored["voices"]]
            return cls(stored["claim"], articles, arguments, voices)
        except (AttributeError, KeyError, TypeError) as error:
            raise InputError(f"This is not a whole comparison: {error}.", "bad_result") from error


def distinct_results(entries: list[Entry]) -> dict[int, Result]:
    """Return the results that count, by their entries' indices."""
    return {
        index: entry.result
        for index, entry in enumerate(entries)
        if entry.result is not None and entry.duplicate_of is None
    }


def _entry(stored: Mapping[str, Any]) -> Entry:
    result, error = stored["result"], stored["error"]
    return Entry(
        stored["name"],
        None if result is None else Result.from_dict(result),
        None if error is None else Notice(error["code"], error["message"]),
        stored["duplicate_of"],
        dict(stored.get("input", {})),
    )


def _argument(stored: Mapping[str, Any]) -> Argument:
    said = [Statement(**known_fields(Statement, own)) for own in stored["quotations"]]
    return Argument(stored["side"], said)


def _speaker(stored: Mapping[str, Any]) -> Speaker:
    appearances = [Appearance(**known_fields(Appearance, own)) for own in stored["appearances"]]
    return Speaker(stored["name"], stored["stance"], appearances)
