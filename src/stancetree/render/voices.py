"""Who says what in one article, as every form of a report puts it."""

from collections.abc import Iterable

from stancetree.records.comparison import Speaker
from stancetree.records.result import Result, Unit, Voice

UNNAMED = "an unnamed source"
HEADINGS = {"pro": "Who is for", "con": "Who is against", "neutral": "Who takes no side"}
CAUTION = "The voices are a model's reading too: check a name and its side before you cite them."
NOBODY = "No source was found on this side."
GENRES = {"news": "It reads as a news story", "opinion": "It reads as an opinion piece"}


def name(voice: Voice | Speaker) -> str:
    return voice.name or UNNAMED


def names(voices: Iterable[Voice | Speaker]) -> str:
    return "; ".join(map(name, voices))


def speaker(result: Result, unit: Unit) -> Voice | None:
    return None if unit.speaker is None or not result.voices else result.voices[unit.speaker]


def credit(voice: Voice) -> str:
    return f"attributed to {name(voice)}"


def come_first(result: Result) -> bool:
    """In a news story the sources matter more than the reporter, and in a column less."""
    return result.reads_as == "news"


def taking(result: Result, stance: str) -> list[Voice]:
    """Return the voices of one stance, the surest first."""
    own = [voice for voice in result.voices or [] if voice.stance == stance]
    return sorted(own, key=lambda voice: -voice.belief.get(stance, 0))


def sides(result: Result) -> dict[str, list[Voice]]:
    """Return the sides to list. That a news story gives one side no voice is worth a heading."""
    found = {side: taking(result, side) for side in ("pro", "con")}
    if come_first(result) and any(found.values()):
        return found
    return {side: own for side, own in found.items() if own}


def tally(result: Result) -> str:
    """Count the voices by stance, or say nothing if the method or the article has none to count."""
    if result.voices is None or result.stance == "unrelated":
        return ""
    pro, con, neutral, others = (len(taking(result, own)) for own in (*HEADINGS, "unrelated"))
    elsewhere = f"; {others:,} cited on other matters" if others else ""
    found = counted(pro, con, neutral) if pro or con or neutral else "none found on the claim"
    return found + elsewhere


def counted(pro: int, con: int, neutral: int) -> str:
    return f"{pro:,} for, {con:,} against, {neutral:,} with no side"
