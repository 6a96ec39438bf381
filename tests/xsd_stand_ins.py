"""A scripted parser, similarity model and scorer, so that stance trees can be tested by hand."""

import re

import numpy as np
from hypothesis import strategies as st

from stancetree import Detector
from stancetree.discourse.dependencies import ROOT, Link
from stancetree.discourse.document import Discourse, Edu
from stancetree.discourse.tree import Tree
from stancetree.methods.xsd.markers import PHRASES
from stancetree.text.paragraphs import trim
from stancetree.text.sentences import split_sentences

CLAIM = "Buses should be free."
_DIMENSIONS = [phrase.lower() for phrase in PHRASES]


def parse(text):
    """A clause ends at a comma and is an attribution; each sentence elaborates the one before."""
    sentences = split_sentences(text)
    edus = [
        Edu(*trim(text, *clause.span()), index)
        for index, sentence in enumerate(sentences)
        for clause in re.compile(r"[^,]+,?").finditer(text, sentence.start, sentence.end)
    ]

    def decide(start, end):
        later = (i for i in range(start, end) if edus[i].sentence != edus[start].sentence)
        split = next(later, None)
        return (split, "NS", "elaboration") if split else (start + 1, "SN", "attribution")

    return Discourse(text, sentences, edus, Tree.grow(len(edus), decide))


def embed(texts):
    """A text is a marker's phrase, or about buses, or about something else."""
    vectors = np.zeros((len(texts), len(PHRASES) + 2))
    for row, text in enumerate(texts):
        plain = text.lower().strip(".,")
        is_phrase = plain in _DIMENSIONS
        vectors[row, _DIMENSIONS.index(plain) if is_phrase else -1 - ("bus" in plain)] = 3
    return vectors


class WordScorer:
    revision = "1"

    def __init__(self):
        self.asked = []

    def score(self, claim, units):
        self.asked += units
        words = {"good": 0.8, "bad": 0.3, "perfect": 1, "awful": 0}
        return [next((words[word] for word in words if word in unit), 0.5) for unit in units]


def explain(text, sentences=3, **options):
    options = {"scorer": WordScorer(), "parse": parse, "embed": embed, **options}
    return Detector(**options).explain(CLAIM, text, sentences=sentences)


@st.composite
def forests(draw):
    """Links for up to twelve units, any of which may be a root."""
    order = draw(st.permutations(range(draw(st.integers(1, 12)))))
    links = [ROOT] * len(order)
    for place, unit in enumerate(order):
        if (parent := draw(st.sampled_from([*order[:place], None]))) is not None:
            links[unit] = Link(parent, "elaboration", nucleus=draw(st.booleans()))
    return links
