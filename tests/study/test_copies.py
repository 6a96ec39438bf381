import random

from stancetree.study.copies import find_stories, sketch_of


def words(seed, size):
    return [f"w{number}" for number in random.Random(seed).choices(range(5_000), k=size)]


def stories(texts, stances=None):
    return find_stories(
        [sketch_of(" ".join(own)) for own in texts], stances or ["pro"] * len(texts)
    )


def test_trimmed_and_edited_copies_are_one_story_and_a_quotation_is_not():
    for seed in range(20):
        story, other = words(seed, 800), words(-seed - 1, 700)
        edited = ["new" if at % 40 == 0 else word.upper() for at, word in enumerate(story[9:])]
        texts = [story[:450], story, edited, story[:120] + other, story[300:380]]
        assert stories(texts) == [1, 1, 1, 3, 4]


def test_opposite_sides_and_short_formulas_are_not_copies():
    story = words(0, 300)
    assert stories([story, story, story], ["pro", "con", "neutral"]) == [0, 1, 0]
    letters = [[*words(1, 15), name] for name in ("ann", "ben", "ann")]
    assert stories(letters) == [0, 1, 0]
