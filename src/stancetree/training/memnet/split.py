"""A development set that shares no story with the training set."""

import random
from collections import Counter
from collections.abc import Sequence

from stancetree.errors import InputError
from stancetree.evaluation.examples import Example
from stancetree.evaluation.stories import story_numbers

DEVELOPMENT_SHARE = 0.2


def split_by_story(examples: Sequence[Example]) -> tuple[list[Example], list[Example]]:
    """Return training and development pairs, holding out stories up to a fifth of related pairs.

    An unrelated pair with one half on each side is dropped. The cut does not depend on the
    training seed, so that runs can be compared.
    """
    story = story_numbers(examples)
    sizes = Counter(story[example.text] for example in examples if example.label != "unrelated")
    if len(sizes) < 2:
        raise InputError(
            "Training needs related pairs on at least two stories that share no claim and no "
            "article, so that one can be held out.",
            "too_few_stories",
        )
    order = sorted(sizes)
    random.Random(0).shuffle(order)
    held_out, room = set(), DEVELOPMENT_SHARE * sizes.total()
    for number in order:
        if sizes[number] <= room:
            held_out.add(number)
            room -= sizes[number]
    held_out = held_out or {min(order, key=sizes.__getitem__)}

    def with_halves_held_out(count: int) -> list[Example]:
        return [
            example
            for example in examples
            if (story[example.claim] in held_out) + (story[example.text] in held_out) == count
        ]

    return with_halves_held_out(0), with_halves_held_out(2)
