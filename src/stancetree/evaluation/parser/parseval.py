"""Scores for discourse segmentation and trees: original Parseval (Morey et al., 2017).

Only a binary tree's inner nodes count, the root among them. Marcu's variant also counts the
leaves, which are right for free when the EDUs are given.
"""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

import numpy as np

from stancetree.discourse.document import Discourse, Level
from stancetree.discourse.relations import RELATIONS, coarse_class
from stancetree.discourse.tree import Decision, Tree
from stancetree.evaluation.bootstrap import Estimate, resampled_sums

Tally = tuple[int, int, int]  # right, predicted, gold


def compare_parses(predicted: Discourse, gold: Discourse) -> dict[str, Tally]:
    """Count what two parses of one text share, by each measure and for each of the 18 relations.

    Their EDUs and white space may differ. The text's start is not counted as a boundary.
    """
    ours, theirs = _decisions(predicted), _decisions(gold)
    easy = set(_edges(gold, "sentence"))
    for decisions in (ours, theirs):
        decisions["segmentation_in_sentences"] = decisions["segmentation"] - easy
    return {
        name: (len(ours[name] & theirs[name]), len(ours[name]), len(theirs[name])) for name in ours
    }


def micro_f1(documents: Sequence[Tally]) -> Estimate:
    """Return F1 in percent over the pooled counts. The interval resamples whole documents."""
    counts = np.array(documents, float)
    resampled = resampled_sums(counts, range(len(counts)))
    right, predicted, gold = np.vstack([counts.sum(0), resampled]).T
    scores = 200 * right / np.maximum(predicted + gold, 1)
    return Estimate.from_resamples(scores[0], scores[1:])


def right_branching(parse: Discourse, *, by_sentence: bool = False) -> Discourse:
    """Replace the tree by a baseline in which each node's right child elaborates its left.

    It splits off one EDU at a time, or with `by_sentence` one whole sentence while it can.
    """
    edus = parse.edus
    firsts = [i for i in range(1, len(edus)) if edus[i].sentence != edus[i - 1].sentence]
    firsts.append(len(edus))

    def decide(start: int, end: int) -> Decision:
        following = firsts[bisect_left(firsts, start + 1)]
        return following if by_sentence and following < end else start + 1, "NS", "elaboration"

    return replace(parse, tree=Tree.grow(len(edus), decide))


def _decisions(parse: Discourse) -> dict[str, set[object]]:
    edges = _edges(parse, "edu")
    nodes = {(edges[join.start], edges[join.end]): join for join in parse.tree.joins}.items()
    return {
        "segmentation": set(edges[1:-1]),
        "span": {span for span, _ in nodes},
        "nuclearity": {(span, join.nuclearity) for span, join in nodes},
        "relation": {(span, coarse_class(join.relation)) for span, join in nodes},
        "full": {(span, join.nuclearity, coarse_class(join.relation)) for span, join in nodes},
        "edu_parent": _attachments(parse, "edu"),
        "sentence_parent": _attachments(parse, "sentence"),
        **{name: {span for span, join in nodes if join.relation == name} for name in RELATIONS},
    }


def _attachments(parse: Discourse, level: Level) -> set[object]:
    edges = _edges(parse, level)
    return {
        (edges[unit], None if link.parent is None else edges[link.parent])
        for unit, link in enumerate(parse.dependencies(level))
    }


def _edges(parse: Discourse, level: Level) -> list[int]:
    """Return where units meet, counted in characters other than white space."""
    return [0, *accumulate(len("".join(text.split())) for text in parse.texts(level))]
