"""GUM documents as the parser's training examples."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from stancetree.discourse.relations import LABELS
from stancetree.discourse.tree import Decision, Tree
from stancetree.discourse.units import group_edus
from stancetree.evaluation.parser.gum import GumDocument
from stancetree.models.parser.features import Ints, Layout, Passage, find_breaks, read_passage
from stancetree.models.relevance import Embedder

IGNORED = -100


@dataclass(frozen=True, slots=True)
class Example:
    passage: Passage
    ranges: Ints  # [EDUs, 2]
    layout: Layout
    syntax: Ints  # [tokens, 2]: the tag and function of the word that a token opens
    ranks: Ints  # for each gap between EDUs, how early the gold tree splits there
    labels: Ints  # and the label that it gives the split

    def oracle(self, candidates: Ints) -> int:
        """Return the best candidate for any span, gold or not: the one that gold splits first."""
        return int(self.ranks[candidates[:, 1]].argmin())

    def decisions(self, stray: float, rng: random.Random) -> list[Ints]:
        """Return the candidates of each span on a walk down the tree.

        The walk takes a wrong split with probability `stray`, to teach recovery from mistakes.
        """
        seen = []

        def decide(start: int, end: int) -> Decision:
            candidates = self.layout.candidates(start, end)
            seen.append(candidates)
            order = self.ranks[candidates[:, 1]].argsort()
            chosen = rng.choice(order) if rng.random() < stray else order[0]
            return int(candidates[chosen, 1]), *LABELS[0]

        Tree.grow(self.layout.size, decide)
        return seen


def syntax_classes(documents: Sequence[GumDocument]) -> dict[str, int]:
    """Number the part-of-speech tags and the dependency functions, which share no name."""
    words = [word for document in documents for word in document.words]
    names = {word.tag for word in words} | {word.function for word in words}
    return {name: index for index, name in enumerate(sorted(names))}


def make_example(document: GumDocument, embedder: Embedder, classes: Mapping[str, int]) -> Example:
    """Encode a document in the sentences that our own splitter finds, as it will be when parsed."""
    text, tree = document.gold.text, document.gold.tree
    sentences, edus = group_edus(text, document.gold.spans())
    encoded = embedder.encode([text[sentence.start : sentence.end] for sentence in sentences])
    passage = read_passage(text, list(zip(sentences, encoded, strict=True)))
    ranges = passage.token_ranges(edus)
    layout = Layout(edus, find_breaks(sentences, edus), passage.topics(ranges))

    syntax = np.full((len(passage.spans), 2), IGNORED)
    tokens = {start: index for index, (start, _) in enumerate(passage.spans.tolist())}
    for word in document.words:
        if word.start in tokens:
            syntax[tokens[word.start]] = [
                classes.get(n, IGNORED) for n in (word.tag, word.function)
            ]

    ranks, labels = np.zeros((2, tree.size), np.int64)
    for rank, join in enumerate(tree.joins):
        ranks[join.split] = rank
        labels[join.split] = LABELS.index((join.nuclearity, join.relation))
    return Example(passage, ranges, layout, syntax, ranks, labels)
