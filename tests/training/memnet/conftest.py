"""A made-up corpus that a memory network can learn in seconds, with vectors of its own."""

import numpy as np
import pytest

from stancetree.evaluation.examples import Example
from stancetree.models.memnet.text import split_words
from stancetree.training.memnet.dataset import Dataset
from stancetree.training.memnet.glove import read_glove
from stancetree.training.memnet.loop import Schedule
from stancetree.training.memnet.train import train

CUES = {"pro": "confirmed", "con": "hoax", "neutral": "allegedly"}


@pytest.fixture(scope="session")
def corpus():
    claims = [f"Town{story} buys {story}00 boats" for story in range(15)]
    examples = []
    for story, claim in enumerate(claims):
        for label, cue in CUES.items():
            for filler in range(3):
                text = f"{claim}, {cue} says the mayor." + "\n\nIt rained. We left." * filler
                examples.append(Example(claim, text, label))
                examples += [
                    Example(claims[story - back], text, "unrelated")
                    for back in range(1 + filler, 15, 3)
                ]
    return examples


@pytest.fixture(scope="session")
def glove(corpus, tmp_path_factory):
    chance = np.random.default_rng(0)
    words = sorted({word for example in corpus for word in split_words(example.text)})
    path = tmp_path_factory.mktemp("vectors") / "glove.txt"
    lines = (" ".join([word, *map(str, chance.normal(size=8).round(3))]) for word in words)
    path.write_text("\n".join(lines))
    return path


@pytest.fixture(scope="session")
def dataset(corpus, glove):
    return Dataset.prepare(corpus, read_glove(glove, {"boats"}), bag_size=20)


@pytest.fixture(scope="session")
def trained(corpus, glove, tmp_path_factory):
    folder = tmp_path_factory.mktemp("boats")
    schedule = Schedule(epochs=12, patience=12)
    return folder, train(corpus, folder, variant="tf", schedule=schedule, glove=glove)
