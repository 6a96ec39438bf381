"""Each stance's share of a batch's rows, by group, and its JSON form."""

from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from stancetree.records.result import Notice, Stance

if TYPE_CHECKING:
    import pyarrow as pa

SCHEMA = 1

Subject = Literal["authors", "voices"]
Period = Literal["year", "quarter", "month", "week"]
RELATED: tuple[Stance, ...] = ("pro", "con", "neutral")
TOO_FEW_CODED = "too_few_coded"
By = dict[str, str | None]  # a group's value in each column, or None for a blank


@dataclass(frozen=True, slots=True)
class Share:
    """`raw` is the model's share. The estimate equals it unless coders' labels corrected it.

    What cannot be known, for want of related or of coded rows, is None.
    """

    raw: float | None = None
    estimate: float | None = None
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True, slots=True)
class Instance:
    """A row that has a stance, and the words that show it, if the model quoted any."""

    id: str
    title: str | None
    quotation: str | None
    speaker: str | None


@dataclass(frozen=True, slots=True)
class Group:
    """`rows` counts copies once, and includes unrelated rows, which `related` does not."""

    claim: str
    by: By
    rows: int
    related: int
    coded: int
    voices: int | None
    shares: dict[Stance, Share]
    warnings: list[Notice]
    examples: dict[Stance, list[Instance]] = field(repr=False)

    @property
    def lacks_coding(self) -> bool:
        return any(notice.code == TOO_FEW_CODED for notice in self.warnings)


@dataclass(frozen=True, slots=True)
class Difference:
    """The shares of the `first` group, less those of the `second`."""

    claim: str
    first: By
    second: By
    shares: dict[Stance, Share]


@dataclass(frozen=True, slots=True)
class Agreement:
    """How the coded rows were drawn, and Krippendorff's alpha on them, unweighted."""

    rows: int
    coders: list[str]
    stratified: bool
    same_as_model: float
    alpha_with_model: float | None
    coded_twice: int
    alpha_between_coders: float | None


@dataclass(frozen=True, slots=True)
class Shares:
    """Shares of pro, con and neutral among the related rows, with 95% intervals.

    Attributes:
        by: The columns that make a group, without `over`, the column of dates.
        rows: All of the batch's rows, of which `left_out` counts those in no share, by cause.
        models: What the rows record of each model that gave a verdict.
    """

    of: Subject
    by: list[str]
    over: str | None
    every: Period | None
    corrected: bool
    rows: int
    left_out: dict[str, int]
    warnings: list[Notice]
    agreement: Agreement | None
    models: list[dict[str, Any]] = field(repr=False)
    groups: list[Group] = field(repr=False)
    differences: list[Difference] = field(repr=False)

    @property
    def columns(self) -> list[str]:
        return [*self.by, *filter(None, [self.over])]

    def to_dict(self) -> dict[str, Any]:
        """Return plain values, ready for JSON."""
        return {"schema": SCHEMA, **asdict(self)}

    def to_rows(self) -> list[dict[str, Any]]:
        """Return a tidy table, with a row for each group and stance."""
        return [
            self._row(
                group.claim,
                group.by,
                stance=stance,
                **asdict(share),
                corrected=self.corrected and share.estimate is not None,
                of=self.of,
                rows=group.rows,
                related=group.related,
                coded=group.coded,
                voices=group.voices,
                note=" ".join(notice.message for notice in group.warnings) or self._caveat,
            )
            for group in self.groups
            for stance, share in group.shares.items()
        ]

    def difference_rows(self) -> list[dict[str, Any]]:
        """Return a tidy table, with a row for each pair of groups and each stance."""
        return [
            self._row(
                pair.claim,
                {f"first_{name}": value for name, value in pair.first.items()}
                | {f"second_{name}": value for name, value in pair.second.items()},
                stance=stance,
                **asdict(share),
                corrected=self.corrected,
                of=self.of,
                note=self._caveat,
            )
            for pair in self.differences
            for stance, share in pair.shares.items()
        ]

    def to_arrow(self) -> "pa.Table":
        """Return `to_rows` as an Arrow table, which pandas, Polars and DuckDB all take."""
        import pyarrow as pa

        return pa.Table.from_pylist(self.to_rows())

    @property
    def _caveat(self) -> str:
        return "" if self.corrected else "The model's own, uncorrected."

    @staticmethod
    def _row(claim: str, by: By, **ours: Any) -> dict[str, Any]:
        theirs = {f"by_{name}" if name.lower() in ours else name: own for name, own in by.items()}
        return {"claim": claim, **theirs, **ours}
