"""A result's stance tree as an outline numbered 1, 1.1, 1.1.1."""

from collections.abc import Collection

from stancetree.discourse.dependencies import breadth_first
from stancetree.records.result import Result, Unit
from stancetree.render import voices, wording
from stancetree.render.terminal import wrapped

_DEEPEST_SHOWN = 8


def render_outline(result: Result, units: Collection[int] | None = None) -> str:
    """List all units, or just those given, each under its nearest ancestor that is listed."""
    children = _listed_children(result, range(len(result.units)) if units is None else set(units))
    lines = []
    roots = enumerate(children.get(None, []), start=1)
    waiting = [(unit, [n]) for n, unit in roots][::-1]
    while waiting:
        index, path = waiting.pop()
        unit = result.units[index]
        # A long article's tree can be thousands deep, so only the end of a long number is kept.
        number = "…" * (len(path) > _DEEPEST_SHOWN) + ".".join(map(str, path[-_DEEPEST_SHOWN:]))
        lead = f"{'  ' * len(path)}{number} "
        lines += [
            wrapped(f"“{result.text[unit.start : unit.end]}”", lead),
            wrapped(f"({'; '.join(_notes(result, unit, index in children))})", " " * len(lead)),
        ]
        below = enumerate(children.get(index, []), start=1)
        waiting += [(child, [*path[-_DEEPEST_SHOWN:], n]) for n, child in below][::-1]
    return "\n".join(lines)


def _listed_children(result: Result, listed: Collection[int]) -> dict[int | None, list[int]]:
    parents = [unit.parent for unit in result.units]
    above: dict[int, int | None] = {}
    for index in breadth_first(parents):
        parent = parents[index]
        above[index] = parent if parent is None or parent in listed else above[parent]
    children: dict[int | None, list[int]] = {}
    for index in sorted(listed):
        children.setdefault(above[index], []).append(index)
    return children


def _notes(result: Result, unit: Unit, has_children: bool) -> list[str]:
    if unit.duplicate_of is not None:
        own = "a repeat, counted once"
    else:
        own = wording.unread(result) if unit.pruned else _stance(unit.mass)
    notes = [own] if unit.relation is None else [unit.relation, own]
    if voice := voices.speaker(result, unit):
        notes.insert(0, voices.credit(voice))
    if has_children and unit.subtree_belief is not None:
        notes.append(f"with all under it, {_stance(unit.subtree_belief)}")
    return notes


def _stance(mass: dict[str, float] | None) -> str:
    if mass is None or mass["pro"] == mass["con"]:
        return "no side"
    side = "pro" if mass["pro"] > mass["con"] else "con"
    return f"{side} {mass[side]:.2f}"
