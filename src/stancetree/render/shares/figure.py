"""Shares as a figure for a paper: bars by group, or lines over time.

Place, shade, line and mark tell the stances apart, so it loses nothing in grey.
"""

import io
import textwrap
import warnings
from collections.abc import Sequence
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any, NamedTuple

from stancetree.errors import InputError
from stancetree.records.shares import RELATED, Group, Shares
from stancetree.render.shares import panels, wording
from stancetree.render.terminal import one_line

if TYPE_CHECKING:
    from matplotlib.figure import Figure, SubFigure

FIGURE_SUFFIXES = (".svg", ".pdf", ".png")
_MOST_CLAIMS, _MOST_BARS, _MOST_PANELS, _PANELS_ACROSS = 6, 30, 12, 3
_WIDTH, _LINE = 7.0, 0.16  # inches: a journal's page, and a line of text
_STYLE = {
    "font.size": 8,
    "axes.titlesize": 8.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.linewidth": 0.6,
    "grid.color": "0.9",
    "legend.frameon": False,
    "text.parse_math": False,  # or "$5 or $10" would be set as a formula
    "svg.fonttype": "none",
    "svg.hashsalt": "stancetree",
    "pdf.fonttype": 42,  # journals refuse the default, Type 3
}
_UNDATED: dict[str, Any] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {}}
_drawing = Lock()  # matplotlib's settings are global


class _Block(NamedTuple):
    """A titled part of the figure, and its named bars or panels."""

    title: str
    parts: dict[str, list[Group]]


def save_figure(shares: Shares, path: str | Path) -> None:
    """Write SVG, PDF or PNG, as the file's ending says."""
    if (suffix := Path(path).suffix.lower()) not in FIGURE_SUFFIXES:
        raise InputError(f"A figure must end in {', '.join(FIGURE_SUFFIXES)}.", "bad_output")
    Path(path).write_bytes(figure_bytes(shares, suffix[1:]))


def figure_svg(shares: Shares) -> str:
    return figure_bytes(shares, "svg").decode()


def figure_bytes(shares: Shares, kind: str) -> bytes:
    import matplotlib.style

    saved = io.BytesIO()
    with _drawing, matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore" if kind == "svg" else "once", "Glyph")  # a viewer has more
        _figure(shares).savefig(saved, format=kind, dpi=300, metadata=_UNDATED[kind])
    return saved.getvalue()


def _figure(shares: Shares) -> "Figure":
    from matplotlib.figure import Figure

    blocks, is_cut = _blocks(shares)
    caption = textwrap.fill(_caption(shares, is_cut), 130)
    timelines = [_timeline(block, shares) for block in blocks]
    has_key = any(own and not own.is_dense for own in timelines)
    heights = [*map(_height, blocks, timelines)]
    heights.append(_LINE * (caption.count("\n") + 1.2 + 1.5 * has_key))
    figure = Figure((_WIDTH, sum(heights)), layout="constrained")
    *parts, foot = figure.subfigures(len(heights), height_ratios=heights, squeeze=False).flat
    for part, block, timeline in zip(parts, blocks, timelines, strict=True):
        part.suptitle(block.title, x=0.01, ha="left", fontweight="bold", fontsize=9.5)
        if timeline:
            _draw_lines(part, block, timeline, shares.over or "")
        else:
            _draw_bars(part, block, shares)
    if has_key:
        foot.legend(handles=panels.line_keys(), loc="upper center", ncols=3, handlelength=3.5)
    foot.text(0.01, 0.1, caption, va="bottom", fontsize=7, color="0.25")
    return figure


def _blocks(shares: Shares) -> tuple[list[_Block], bool]:
    """Keep the largest groups, if there are more than a page can show."""
    claims = wording.by_claim(shares.groups)
    if shares.by or len(claims) == 1:
        named = [(claim, _parts(groups, shares)) for claim, groups in claims.items()]
    else:
        named = [("", {one_line(claim): groups for claim, groups in claims.items()})]
    most, blocks = _MOST_PANELS if shares.over else _MOST_BARS, []
    for title, parts in named[:_MOST_CLAIMS]:
        size = {name: sum(group.related for group in own) for name, own in parts.items()}
        kept = set(sorted(parts, key=lambda name: -size[name])[:most])
        fitted = panels.fitted(title, 85, 2)
        blocks.append(_Block(fitted, {name: own for name, own in parts.items() if name in kept}))
    return blocks, len(named) > _MOST_CLAIMS or any(len(parts) > most for _, parts in named)


def _parts(groups: Sequence[Group], shares: Shares) -> dict[str, list[Group]]:
    parts: dict[tuple[str | None, ...], list[Group]] = {}
    for group in groups:
        parts.setdefault(tuple(group.by[name] for name in shares.by), []).append(group)
    return {
        wording.named_group(dict(zip(shares.by, values, strict=True))): own
        for values, own in parts.items()
    }


def _timeline(block: _Block, shares: Shares) -> panels.Timeline | None:
    if not (over := shares.over):
        return None
    periods = {group.by[over] or "" for groups in block.parts.values() for group in groups}
    across = 2 if len(block.parts) == 4 else min(len(block.parts), _PANELS_ACROSS)
    return panels.Timeline(periods, shares.every or "year", across)


def _down(block: _Block, timeline: panels.Timeline) -> int:
    return len(block.parts) if timeline.is_dense else -(-len(block.parts) // timeline.across)


def _height(block: _Block, timeline: panels.Timeline | None) -> float:
    title = _LINE * (block.title.count("\n") + 2)
    if timeline:
        return title + (2.6 if timeline.across == 1 else 1.9 * _down(block, timeline))
    lines = max(panels.bar_label(name, own[0]).count("\n") + 1 for name, own in block.parts.items())
    return title + 0.55 + len(block.parts) * (0.12 + 0.13 * lines)


def _draw_bars(part: "SubFigure", block: _Block, shares: Shares) -> None:
    groups = {name: own[0] for name, own in block.parts.items()}
    for axes, stance in zip(part.subplots(1, 3, sharey=True), panels.LOOKS, strict=True):
        panels.draw_bars(axes, groups, stance, marks_raw=shares.corrected)


def _draw_lines(part: "SubFigure", block: _Block, timeline: panels.Timeline, over: str) -> None:
    grid = part.subplots(_down(block, timeline), timeline.across, sharey=True, squeeze=False)
    free = iter(grid.flat)
    for name, groups in block.parts.items():
        by_period = {group.by[over] or "": group for group in groups}
        title = panels.counted(name, groups, 96 // timeline.across, 2)
        if not timeline.is_dense:
            panels.draw_lines(axes := next(free), by_period, timeline, RELATED)
            axes.set_title(title, loc="left")
            continue
        for stance in RELATED:
            panels.draw_lines(axes := next(free), by_period, timeline, [stance])
            named = f"{title}\n" if stance == RELATED[0] else ""
            axes.set_title(named + wording.HEADINGS[stance], loc="left")
    for axes in free:
        axes.remove()


def _caption(shares: Shares, is_cut: bool) -> str:
    lacking = any(group.lacks_coding for group in shares.groups)
    hollow = "Hollow marks are the model's uncorrected shares"
    sentences = [
        f"{wording.subject(shares)}, with 95% intervals.",
        wording.standing(shares),
        f"{hollow}, where too few rows were coded." * (lacking and bool(shares.over)),
        f"{hollow}." * (shares.corrected and not shares.over),
        "* Too few rows were coded to correct it." * (lacking and not shares.over),
        "Only the first claims and their largest groups are shown." * is_cut,
    ]
    return " ".join(filter(None, sentences))
