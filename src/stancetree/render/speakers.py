"""Who says what across a comparison's articles, as its text and its page put it."""

from dataclasses import dataclass

from stancetree.records.comparison import Comparison, Speaker
from stancetree.records.result import Quotation
from stancetree.render import voices, wording

MAIN_SPEAKERS = 8
HEADINGS = {**voices.HEADINGS, "mixed": "Who is read both ways"}


@dataclass(frozen=True, slots=True)
class Saying:
    """A speaker's best quotation in one article, and their stance there."""

    article: int
    stance: str
    quotation: Quotation


def taking(comparison: Comparison, stance: str) -> list[Speaker]:
    return [speaker for speaker in comparison.voices or [] if speaker.stance == stance]


def tally(comparison: Comparison) -> str:
    if comparison.voices is None:
        return ""
    pro, con, neutral, mixed = (len(taking(comparison, stance)) for stance in HEADINGS)
    return voices.counted(pro, con, neutral) + (f", {mixed:,} read both ways" if mixed else "")


def sayings(comparison: Comparison, speaker: Speaker) -> tuple[list[Saying], list[Saying]]:
    """Return the best quotation for each side that a speaker takes, and then the rest."""
    found = [
        Saying(own.article, own.stance, best)
        for own in speaker.appearances
        if (result := comparison.articles[own.article].result) and result.voices
        for best in result.voices[own.voice].evidence[:1]
    ]
    sides = ("pro", "con") if speaker.stance == "mixed" else (speaker.stance,)
    main = [first for side in sides for first in [s for s in found if s.stance == side][:1]]
    return main, [saying for saying in found if saying not in main]


def remarks(speaker: Speaker, saying: Saying) -> list[str]:
    page = [] if saying.quotation.page is None else [f"page {saying.quotation.page}"]
    differs = saying.stance != speaker.stance
    return [*page, f"read here as {wording.LABELS[saying.stance]}"] if differs else page
