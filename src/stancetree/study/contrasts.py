"""Which groups to compare: those on one claim that differ in a single column."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

from stancetree.records.shares import Group

_MOST_FOR_ALL_PAIRS = 12


def contrasts(groups: Sequence[Group], over: str | None) -> Iterator[tuple[int, int]]:
    """Yield indices. Among many values, each is set against the one with the most related rows.

    A period is set against the one before it, and the last against the first.
    """
    for column in groups[0].by if groups else ():
        peers = defaultdict(list)
        for index, group in enumerate(groups):
            others = (value for name, value in group.by.items() if name != column)
            peers[group.claim, *others].append(index)
        for own in peers.values():
            if column == over:
                yield from ((later, earlier) for earlier, later in pairwise(own))
                yield from [(own[-1], own[0])] * (len(own) > 2)
            elif len(own) <= _MOST_FOR_ALL_PAIRS:
                yield from combinations(own, 2)
            else:
                largest = max(own, key=lambda index: groups[index].related)
                yield from ((index, largest) for index in own if index != largest)
