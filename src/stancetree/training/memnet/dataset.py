"""A corpus made ready for training: cut by story, with a lexicon fitted on the training side."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from stancetree.evaluation.bootstrap import Counts
from stancetree.evaluation.examples import Example
from stancetree.evaluation.stories import story_numbers
from stancetree.models.memnet.lexicon import Lexicon
from stancetree.models.memnet.text import split_words
from stancetree.models.memnet.vectors import ListedVectors, WordVectors
from stancetree.records.result import STANCES
from stancetree.training.memnet.pairs import Pairs
from stancetree.training.memnet.split import split_by_story

BAG_SIZE = 2_000


@dataclass(frozen=True)
class Dataset:
    """`shares` are the classes' shares of the whole corpus, and `digest` names data and vectors."""

    lexicon: Lexicon
    vectors: WordVectors
    training: Pairs
    development: Pairs
    shares: Counts
    digest: str

    @classmethod
    def prepare(cls, examples: Sequence[Example], vectors: WordVectors, *, bag_size: int) -> Self:
        training, development = split_by_story(examples)
        numbers, stories = story_numbers(training), defaultdict(list)
        for text in dict.fromkeys(example.text for example in training):
            stories[numbers[text]].append(split_words(text))
        lexicon = Lexicon.fit(list(stories.values()), bag_size=bag_size)
        labels = [STANCES.index(example.label) for example in examples]
        return cls(
            lexicon,
            vectors,
            Pairs(training, lexicon, vectors),
            Pairs(development, lexicon, vectors),
            np.bincount(labels, minlength=len(STANCES)) / len(labels),
            _digest(examples, vectors),
        )


def _digest(examples: Sequence[Example], vectors: WordVectors) -> str:
    digest = hashlib.sha256(vectors.table.tobytes() if isinstance(vectors, ListedVectors) else b"")
    for example in examples:
        digest.update(json.dumps([example.claim, example.text, example.label]).encode())
    return digest.hexdigest()[:16]
