"""FNC-1's stories. Its headlines and articles recur, so only whole stories can be held out."""

from collections.abc import Sequence

from stancetree.evaluation.examples import Example


def story_numbers(examples: Sequence[Example]) -> dict[str, int]:
    """Map each claim and each text to its story: all that related pairs connect, in any steps."""
    neighbours: dict[str, list[str]] = {}
    for example in examples:
        for one, other in ((example.claim, example.text), (example.text, example.claim)):
            linked = neighbours.setdefault(one, [])
            if example.label != "unrelated":
                linked.append(other)
    stories: dict[str, int] = {}
    count = 0
    for first in sorted(neighbours):
        waiting = [first] if first not in stories else []
        count += len(waiting)
        while waiting:
            member = waiting.pop()
            stories[member] = count
            waiting += [other for other in neighbours[member] if other not in stories]
    return stories
