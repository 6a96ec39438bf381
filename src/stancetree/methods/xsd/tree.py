"""The stance tree: a forest that is pruned, scored and added up, and what it then says."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from stancetree.discourse.dependencies import Link, breadth_first, depths
from stancetree.evidence.masses import STRONGEST, VACUOUS, Mass
from stancetree.methods.xsd.forest import Forest
from stancetree.methods.xsd.markers import flipped_units
from stancetree.methods.xsd.policies import aggregate
from stancetree.methods.xsd.pruning import bypass, prune
from stancetree.methods.xsd.settings import Settings
from stancetree.records.result import Stance

# The paper makes a marker with no scope evidence by itself, and does not say how strong.
_LONE_MARKER = 0.8


@dataclass(frozen=True)
class StanceTree:
    """Each list has an entry for every unit. One that is not `kept` holds no evidence."""

    settings: Settings
    links: list[Link]
    kept: set[int]
    voiced: list[Mass]
    masses: list[Mass]
    subtree_beliefs: list[Mass]
    belief: Mass

    @property
    def stance(self) -> Stance:
        pro, con = self.belief.pro, self.belief.con
        if not self.kept:
            return "unrelated"
        if max(pro, con) < self.settings.theta or abs(pro - con) < 1e-9:
            return "neutral"
        return "pro" if pro > con else "con"

    def explanation(self, budget: int) -> list[int]:
        """Take units breadth-first, if they are near a root or their subtree is sure."""
        parents = [link.parent for link in self.links]
        depth = depths(parents)

        def qualifies(unit: int) -> bool:
            belief = self.subtree_beliefs[unit]
            return unit in self.kept and (
                depth[unit] <= self.settings.outline_depth
                or max(belief.pro, belief.con) >= self.settings.outline_confidence
            )

        return list(filter(qualifies, breadth_first(parents)))[:budget]


def grow(
    forest: Forest, settings: Settings, score: Callable[[list[str]], Sequence[float]]
) -> StanceTree:
    """Build the tree. `score` gives passages' chances of being pro, and sees only survivors."""
    size = len(forest.spans)
    markers = forest.markers if settings.markers else []
    removed = {marker.unit for marker in markers if marker.scope}
    lone = {marker.unit: marker.agrees for marker in markers if not marker.scope}
    wanted = _wanted(forest, settings, removed | lone.keys())
    # "I disagree." resembles no claim. It counts, unless all that is around it is off topic.
    if any(wanted) or len(markers) == size:
        wanted = [own or unit in lone for unit, own in enumerate(wanted)]
    links, kept = prune(bypass(forest.links, removed), wanted)

    scored = sorted(kept - lone.keys())
    chances = dict(zip(scored, score([forest.passages[unit] for unit in scored]), strict=True))
    chances |= {unit: _LONE_MARKER if lone[unit] else 1 - _LONE_MARKER for unit in kept & set(lone)}
    voiced = [_mass(chances[unit]) if unit in kept else VACUOUS for unit in range(size)]
    flipped = flipped_units(markers, size)
    masses = [Mass(own.con, own.pro) if unit in flipped else own for unit, own in enumerate(voiced)]
    beliefs, belief = aggregate([link.parent for link in links], masses, settings.policy)
    return StanceTree(settings, links, kept, voiced, masses, beliefs, belief)


def _wanted(forest: Forest, settings: Settings, markers: set[int]) -> list[bool]:
    return [
        unit not in markers and (not settings.prune or relevance >= settings.prune_threshold)
        for unit, relevance in enumerate(forest.relevance)
    ]


def _mass(chance: float) -> Mass:
    """Clip, since two units that are certain and disagree would leave Dempster's rule undefined."""
    pro = min(max(chance, 1 - STRONGEST), STRONGEST)
    return Mass(pro, 1 - pro)
