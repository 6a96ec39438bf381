"""What every database's reader gives back."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Clipping:
    """One article of a download. `date` is YYYY-MM-DD. `is_cut` says that its end is missing."""

    text: str = ""
    title: str | None = None
    outlet: str | None = None
    author: str | None = None
    date: str | None = None
    section: str | None = None
    is_cut: bool = False


@dataclass(frozen=True, slots=True)
class Download:
    """`caution` is something to know of the whole file, worded to follow its name."""

    database: str
    clippings: list[Clipping]
    caution: str | None = None


ENDS_EARLY = "seems to end early. If articles are missing, download it again"
