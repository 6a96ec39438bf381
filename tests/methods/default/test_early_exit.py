"""A long text that only faintly resembles the claim is read unless a sample rules it out."""

from types import SimpleNamespace

import numpy as np
import pytest
from reading_stand_ins import article_of

from stancetree import Document
from stancetree.methods.default.method import DefaultMethod
from stancetree.models.speakers.genre import GenreModel
from stancetree.models.stance.folder import StanceFolder
from stancetree.models.stance.heads import Head

TEXT = " ".join(f"This is sentence number {number}." for number in range(12))


class Scripted(DefaultMethod):
    """Sentences 2, 5 and 9 are nearest the claim, and only sentence 5 may be on topic."""

    def __init__(self, similarity, topical):
        near = np.full(12, 0.1, np.float32)
        near[[2, 5, 9]] = similarity
        vectors = np.stack([near, np.sqrt(1 - near**2)], 1)
        self._article = lambda document: article_of(document.text, vectors)

        def read(claim, sentences, paragraphs):
            logits = np.full((len(sentences), len(Head)), -5, np.float32)
            logits[sentences.index("This is sentence number 5."), Head.TOPICAL] = topical
            return logits

        claim = SimpleNamespace(vector=np.array([1, 0], np.float32))
        self._embedder = SimpleNamespace(encode=lambda texts: [claim])
        self._encoder = SimpleNamespace(read=read)
        self._folder, self._genre, self._read = StanceFolder.open(), GenreModel(), "all"
        self._brief = False


@pytest.mark.parametrize(
    ("similarity", "topical", "read"),
    [(0.18, 5, []), (0.3, -5, []), (0.3, 0, list(range(12))), (0.6, -5, list(range(12)))],
)
def test_only_a_faint_and_off_topic_text_is_left_unread(similarity, topical, read):
    assert Scripted(similarity, topical).read("Tea", Document(TEXT)).read == read
