"""What every form of a report of shares says, so that they all say the same."""

from collections.abc import Iterable
from typing import TypeVar

from stancetree.records.shares import By, Difference, Group, Share, Shares
from stancetree.render.terminal import one_line
from stancetree.render.wording import count

HEADINGS = {"pro": "For", "con": "Against", "neutral": "Neutral"}
_Claimed = TypeVar("_Claimed", Group, Difference)
_CAUSES = {
    "failed": "that failed",
    "not_english": "not in English",
    "no_date": "with no date",
    "copies": "as syndicated copies",
    "unrelated": "that the model found unrelated",
}


def named_group(by: By) -> str:
    """
    >>> named_group({"outlet": "Courier", "section": None}), named_group({})
    ('Courier, (no section)', 'All')
    """
    values = (f"(no {name})" if value is None else value for name, value in by.items())
    return one_line(", ".join(values)) or "All"


def named_pair(pair: Difference) -> str:
    """Name once what the two groups have in common."""
    differing = [name for name in pair.first if pair.first[name] != pair.second[name]]
    common = {name: value for name, value in pair.first.items() if name not in differing}
    first, second = ({name: own[name] for name in differing} for own in (pair.first, pair.second))
    return f"{named_group(common)}: " * bool(common) + (
        f"{named_group(first)} minus {named_group(second)}"
    )


def by_claim(parts: Iterable[_Claimed]) -> dict[str, list[_Claimed]]:
    claims: dict[str, list[_Claimed]] = {}
    for part in parts:
        claims.setdefault(part.claim, []).append(part)
    return claims


def subject(shares: Shares) -> str:
    if shares.of == "voices":
        return "Share of the voices cited on the claim"
    return "Share of the related articles, by the author's stance"


def standing(shares: Shares) -> str:
    if not shares.agreement:
        return "The model's own shares, uncorrected for its errors."
    return f"Corrected for the model's errors with {count(shares.agreement.rows, 'coded row')}."


def share_cell(share: Share) -> str:
    """
    >>> share_cell(Share(0.4, 0.35, 0.281, 0.42)), share_cell(Share(0.4))
    ('35% (28 to 42)', '-')
    """
    if share.estimate is None or share.low is None or share.high is None:
        return "-"
    return f"{share.estimate:.0%} ({100 * share.low:.0f} to {100 * share.high:.0f})"


def difference_cell(share: Share) -> str:
    """
    >>> difference_cell(Share(0.1, 0.12, -0.001, 0.25))
    '+12 (0 to +25)'
    """
    points = (round(100 * (own or 0)) for own in (share.estimate, share.low, share.high))
    return "{} ({} to {})".format(*(f"{own:+}" if own else "0" for own in points))


def is_clear(share: Share) -> bool:
    """Tell whether a difference's interval leaves out zero."""
    return (share.low or 0) > 0 or (share.high or 0) < 0


def left_out(shares: Shares) -> str:
    """List the rows that are in none of the model's shares, by cause."""
    causes = _CAUSES | (
        {"unrelated": "with no voice on the claim"} if shares.of == "voices" else {}
    )
    parts = [f"{number:,} {causes[cause]}" for cause, number in shares.left_out.items() if number]
    return listed(parts) or "none"


def listed(parts: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))
