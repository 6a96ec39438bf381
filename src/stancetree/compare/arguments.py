"""Each side's quotations, gathered from every article and grouped by what they say."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain, zip_longest

import numpy as np

from stancetree.compare.retorts import in_context
from stancetree.records.comparison import Argument, Statement
from stancetree.records.result import Result, Unit
from stancetree.runtime.session import Floats

Embed = Callable[[Sequence[str]], Floats]

ALIKE = 0.5  # benchmarks/compare_grouping.py measures others
_VOICES = 0.5
_NEAR_REPEAT = 0.85


def find_arguments(claim: str, results: Mapping[int, Result], embed: Embed) -> list[Argument]:
    """Return the arguments that most articles make first, and then those that most authors hold."""
    # Every article's best quotation comes before any article's second best, and ties stay so.
    turns = zip_longest(*(_statements(index, result) for index, result in results.items()))
    statements = sorted(filter(None, chain.from_iterable(turns)), key=lambda own: not own[1].held)
    arguments = []
    for side in ("pro", "con"):
        own = [said for voiced, said in statements if voiced == side]
        vectors = embed([claim, *(said.text for said in own)])
        groups = group_by_reason(vectors[1:], vectors[0])
        arguments += [Argument(side, [own[member] for member in group]) for group in groups]
    return sorted(
        arguments, key=lambda found: (-found.articles, -sum(v.held for v in found.quotations))
    )


def group_by_reason(vectors: Floats, claim: Floats, alike: float = ALIKE) -> list[list[int]]:
    """Group sentences' unit vectors by what they say besides the claim's subject."""
    # Near repeats go first: of those that only restate the claim, nothing else would be left.
    repeats = _group_similar(vectors, _NEAR_REPEAT)
    reasons = _without_topic(vectors[[same[0] for same in repeats]], claim)
    return [
        [member for index in group for member in repeats[index]]
        for group in _group_similar(reasons, alike)
    ]


def _without_topic(vectors: Floats, claim: Floats) -> Floats:
    """Remove the claim's direction, or sentences would be alike just for being on its subject."""
    rest: Floats = vectors - np.outer(vectors @ claim, claim)
    rest /= np.maximum(np.linalg.norm(rest, axis=1, keepdims=True), 1e-3)
    return rest


def _group_similar(vectors: Floats, alike: float) -> list[list[int]]:
    """Put each unit vector with the group that it is most like on average, if that is `alike`.

    Each group lists its most typical member first.

    >>> _group_similar(np.array([[1, 0], [0, 1], [0.96, 0.28], [0.8, 0.6]]), alike=0.7)
    [[2, 0, 3], [1]]
    """
    groups: list[list[int]] = []
    means = np.zeros_like(vectors)
    for index, vector in enumerate(vectors):
        likeness = means[: len(groups)] @ vector
        if groups and likeness.max() >= alike:
            chosen = int(likeness.argmax())
        else:
            chosen = len(groups)
            groups.append([])
        groups[chosen].append(index)
        means[chosen] += (vector - means[chosen]) / len(groups[chosen])
    return [
        [group[rank] for rank in np.argsort(-(vectors[group] @ mean).round(4), kind="stable")]
        for group, mean in zip(groups, means, strict=False)
    ]


def _statements(article: int, result: Result) -> Iterator[tuple[str, Statement]]:
    seen = set()
    for quotation in [*result.evidence, *result.counter_evidence]:
        side = _side(result.units[quotation.unit], result.stance)
        text = in_context(quotation, result)
        if text not in seen:  # xsd quotes a refrain each time that it comes
            seen.add(text)
            held, speaker = side == result.stance, quotation.speaker
            yield side, Statement(article, quotation.unit, text, quotation.page, held, speaker)


def _side(unit: Unit, stance: str) -> str:
    """Return the side that a quoted unit plainly speaks for, or else its article's stance."""
    # xsd has no commitment, and its mass is what was voiced once "I doubt" has been applied.
    said = (unit.mass if unit.commitment is None else unit.voiced) or {}
    return next((side for side in ("pro", "con") if said.get(side, 0) >= _VOICES), stance)
