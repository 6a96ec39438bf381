"""A discourse tree as plain text."""

from stancetree.discourse.dependencies import children_of
from stancetree.discourse.document import Discourse, Level
from stancetree.render.terminal import WIDTH, wrapped

_DEEPEST = 20


def render_discourse(parse: Discourse, level: Level = "edu") -> str:
    """Draw the dependency tree in reading order: a unit hangs above or below its parent.

    A satellite is labelled `relation:`, and a unit that is its parent's equal `+ relation:`.
    """
    links = parse.dependencies(level)
    parents = [link.parent for link in links]
    # Each unit's vertical line runs from its first dependent's row to its last one's.
    reach = [(min([u, *own]), max([u, *own])) for u, own in enumerate(children_of(parents))]
    lines = []
    for unit, (link, own) in enumerate(zip(links, parse.texts(level), strict=True)):
        ancestors = _ancestors(parents, unit)
        below = ["│ " if reach[a][0] <= unit < reach[a][1] else "  " for a in ancestors]
        beside = below.copy()
        if link.parent is not None:
            top, bottom = reach[link.parent]
            beside[-1] = "┌─" if unit == top else "└─" if unit == bottom else "├─"
        if len(ancestors) > _DEEPEST:
            beside, below = (["… ", *guides[-_DEEPEST + 1 :]] for guides in (beside, below))
        first = f"{''.join(beside)}{unit + 1} "
        later = ("".join(below) + "│" * (unit < reach[unit][1])).ljust(len(first))

        label = "" if link.parent is None else f"{'+ ' * link.nucleus}{link.relation}: "
        text = wrapped(label + own, width=WIDTH - len(first))
        lines.append(first + text.replace("\n", "\n" + later))
    return "\n".join(lines)


def _ancestors(parents: list[int | None], unit: int) -> list[int]:
    """Return a unit's ancestors, root first, but only one more than can be drawn."""
    found: list[int] = []
    parent = parents[unit]
    while parent is not None and len(found) <= _DEEPEST:
        found.append(parent)
        parent = parents[parent]
    return found[::-1]
