"""One panel of a figure of shares: a stance's bars, or a group's lines."""

import textwrap
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import astuple
from datetime import date
from typing import TYPE_CHECKING, Any, NamedTuple

from stancetree.records.result import Stance
from stancetree.records.shares import Group, Period
from stancetree.render.shares.wording import HEADINGS
from stancetree.render.terminal import one_line

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.lines import Line2D


class _Look(NamedTuple):
    fill: str
    ink: str
    line: str
    mark: str


LOOKS: dict[Stance, _Look] = {
    "pro": _Look("#6fa8dc", "#0b3d6b", "-", "o"),
    "con": _Look("#f3b77c", "#c75f0c", "--", "s"),
    "neutral": _Look("#d9d9d9", "#969696", ":", "^"),
}
_MOST_WHISKERS = 16  # with more periods, the intervals are bands, which cannot overlap in grey
_STEPS = {
    "year": (1, 2, 5, 10, 20, 50),
    "quarter": (1, 2, 4),
    "month": (1, 2, 3, 6, 12),
    "week": (),
}


def fitted(text: str, width: int, lines: int) -> str:
    legal = one_line(text).replace("\ufffe", "\ufffd").replace("\uffff", "\ufffd")  # in XML
    return textwrap.fill(legal, width, max_lines=lines, placeholder="…")


def counted(name: str, groups: Iterable[Group], width: int, lines: int) -> str:
    """Add the number of rows or voices, which is never cut or split."""
    size = f"(n = {sum(group.voices or group.related for group in groups):,})"
    label = fitted(name, width, lines)
    is_full = len(label.rpartition("\n")[2]) + len(size) >= width
    return ("\n" if is_full else " ").join([label, size])


def bar_label(name: str, group: Group) -> str:
    return counted(name, [group], 36, 3) + "*" * group.lacks_coding


def draw_bars(
    axes: "Axes", groups: Mapping[str, Group], stance: Stance, *, marks_raw: bool
) -> None:
    for row, group in enumerate(groups.values()):
        share = group.shares[stance]
        if share.estimate is not None:
            axes.barh(row, share.estimate, 0.62, color=LOOKS[stance].fill)
            ends = [end for end in (share.low, share.high) if end is not None]
            axes.plot(ends, [row] * len(ends), "|-k", linewidth=0.9, markersize=4)
        if marks_raw and share.raw is not None:
            above = row - 0.27 * (share.estimate is not None)  # clear of the interval's ends
            axes.plot(share.raw, above, "Dk", markersize=3.5, mfc="white", mew=0.7, clip_on=False)
    axes.set_yticks(range(len(groups)), [bar_label(*own) for own in groups.items()])
    axes.set(xlim=(0, 1), ylim=(len(groups) - 0.5, -0.5))
    axes.set_xticks([0, 0.25, 0.5, 0.75, 1], ["0", "25", "50", "75", "100%"])
    axes.set_title(HEADINGS[stance], loc="left")
    axes.tick_params("y", length=0)
    axes.grid(axis="x")


class Timeline:
    """Places periods on an axis, with room for those that have no rows."""

    def __init__(self, periods: Collection[str], every: Period, across: int) -> None:
        """If the periods are dense, each stance has a panel, and so there are three across."""
        self.places = {period: _number(period, every) for period in periods}
        self.first, self.last = min(self.places.values()), max(self.places.values())
        span = self.last - self.first + 1
        self.is_dense = span > _MOST_WHISKERS
        self.across = across = len(LOOKS) if self.is_dense else across
        least = -(-span * across // (14 if every == "year" else 8))
        whole = _STEPS[every][-1] if _STEPS[every] else 1
        step = next((own for own in _STEPS[every] if own >= least), -(-least // whole) * whole)
        ticks = [own for own in range(self.first, self.last + 1) if own % step == 0]
        self.ticks = {own: _name(own, every) for own in ticks or [self.first]}


def draw_lines(
    axes: "Axes", groups: Mapping[str, Group], timeline: Timeline, stances: Sequence[Stance]
) -> None:
    import numpy as np

    for turn, stance in enumerate(stances):
        look = LOOKS[stance]
        aside = 0 if timeline.is_dense else 0.1 * (turn - 1)  # or the whiskers would overlap
        shares = {timeline.places[name] + aside: own.shares[stance] for name, own in groups.items()}
        # An unknown share is NaN, which breaks the line.
        raw, estimates, lows, highs = np.array([*map(astuple, shares.values())], float).T
        places, is_unknown = np.array(list(shares)), np.isnan(estimates)
        style = _line_style(look, is_dense=timeline.is_dense)
        axes.plot(places, estimates, **style, clip_on=False, zorder=3)
        if timeline.is_dense and len(places) > 1 and not is_unknown.any():
            axes.fill_between(places, lows, highs, color=look.ink, alpha=0.22, linewidth=0)
        else:
            axes.vlines(places, lows, highs, look.ink, linewidth=0.8)
        hollow: dict[str, Any] = style | {"linestyle": "", "mfc": "white", "mew": 0.7}
        axes.plot(places, np.where(is_unknown, raw, np.nan), **hollow, clip_on=False)
    axes.set(xlim=(timeline.first - 0.5, timeline.last + 0.5), ylim=(0, 1))
    axes.set_xticks(list(timeline.ticks), list(timeline.ticks.values()))
    axes.set_yticks([0, 0.25, 0.5, 0.75, 1], ["0", "25", "50", "75", "100%"])
    axes.grid(axis="y")


def line_keys() -> list["Line2D"]:
    from matplotlib.lines import Line2D

    return [
        Line2D([], [], label=HEADINGS[stance], **_line_style(look, is_dense=False))
        for stance, look in LOOKS.items()
    ]


def _line_style(look: _Look, *, is_dense: bool) -> dict[str, Any]:
    line, size = ("-", 2.2) if is_dense else (look.line, 3.8)
    weights = {"linewidth": 1.1, "markersize": size}
    return {"color": look.ink, "linestyle": line, "marker": look.mark, **weights}


def _number(period: str, every: Period) -> int:
    """Count periods from the year 0.

    >>> [_name(_number(*own), own[1]) for own in (("2021-Q4", "quarter"), ("2020-12-28", "week"))]
    ['2021-Q4', '2020-12-28']
    """
    match every:
        case "year":
            return int(period)
        case "quarter":
            return 4 * int(period[:4]) + int(period[-1]) - 1
        case "month":
            return 12 * int(period[:4]) + int(period[-2:]) - 1
    return date.fromisoformat(period).toordinal() // 7


def _name(number: int, every: Period) -> str:
    match every:
        case "year":
            return str(number)
        case "quarter":
            return f"{number // 4}-Q{number % 4 + 1}"
        case "month":
            return f"{number // 12}-{number % 12 + 1:02}"
    return date.fromordinal(7 * number + 1).isoformat()
