from itertools import pairwise

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from stancetree.methods.memnet.evidence import rank_evidence
from stancetree.models.memnet.text import read_paragraphs, split_words
from stancetree.text.sentences import split_sentences

TEXT = "One two three four five six seven eight nine. Go away.\n\nRed green blue pink grey teal."
SCORES = [[0, 8, 9, 8, 0, 5, 1], [1, 2]]


def ranked(text, similarities, scores, grain):
    sentences = split_sentences(text)
    return list(
        rank_evidence(
            text,
            sentences,
            read_paragraphs(text, sentences),
            similarities=np.array(similarities),
            ngram_scores=[np.array(row) for row in scores],
            grain=grain,
        )
    )


def test_ngrams_come_from_each_paragraph_in_turn():
    assert [found.text for found in ranked(TEXT, [0.1, 0.7], SCORES, "ngram")] == [
        "green blue pink grey teal",
        "three four five six seven",
        "Go away",
    ]


def test_a_run_joins_neighbours_with_similar_scores():
    assert ranked(TEXT, [0.7, 0.1], SCORES, "run")[0].text == "two three four five six seven eight"


def test_a_sentence_ranks_by_its_best_ngram():
    assert [found.unit for found in ranked(TEXT, [0.7, 0.1], SCORES, "sentence")] == [0, 2, 1]


@given(
    st.lists(
        st.sampled_from(["We", "café", "it’s", "😀", "Go.", "no?", "“so”", "\r\n\r\n"]), max_size=60
    ),
    st.sampled_from(["ngram", "run", "sentence"]),
    st.integers(0, 99),
)
def test_quotations_are_verbatim_apart_and_inside_their_units(pieces, grain, seed):
    text, chance = " ".join(pieces), np.random.default_rng(seed)
    sentences = split_sentences(text)
    paragraphs = read_paragraphs(text, sentences)
    scores = [chance.normal(size=max(1, len(paragraph.words) - 4)) for paragraph in paragraphs]
    quotations = ranked(text, chance.normal(size=len(paragraphs)), scores, grain)

    assert {found.unit for found in quotations} == {n for p in paragraphs for n in p.sentences}
    for found in quotations:
        assert found.text == text[found.start : found.end]
        assert sentences[found.unit].start <= found.start < found.end <= sentences[found.unit].end
        assert grain != "ngram" or len(split_words(found.text)) <= 5
    spans = sorted((found.start, found.end) for found in quotations)
    assert all(before[1] <= after[0] for before, after in pairwise(spans))
