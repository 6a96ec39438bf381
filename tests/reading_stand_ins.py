"""Articles and readings made by hand, with no model."""

import numpy as np

from stancetree.discourse.dependencies import Link
from stancetree.methods.default.article import Article
from stancetree.models.speakers.attribution import Attribution, Cited
from stancetree.text.sentences import split_sentences


def article_of(text, vectors=None, speakers=None, names=()):
    sentences = split_sentences(text)
    count = len(sentences)
    speakers = speakers or [None] * count
    cited = [Cited(name, [(text.index(name), text.index(name) + len(name))]) for name in names]
    attribution = Attribution([float(own is not None) for own in speakers], speakers, cited)
    links = [Link(0 if unit else None, "joint" if unit else None, True) for unit in range(count)]
    vectors = np.eye(count, dtype=np.float32) if vectors is None else vectors
    tokens = [np.zeros((0, vectors.shape[1]), np.int8)] * count
    return Article(text, sentences, vectors, [None] * count, attribution, links, tokens)
