import math

import pytest

from stancetree.models.memnet.lexicon import Lexicon, cosine
from stancetree.models.memnet.text import has_words_after, read_paragraphs, split_words
from stancetree.text.sentences import split_sentences


def paragraphs_of(text):
    return read_paragraphs(text, split_sentences(text))


def test_the_first_nine_paragraphs_with_words_are_read():
    text = "\r\n\r\n".join(["* * *", *(f"Part {n} starts. It ends." for n in range(10))])
    paragraphs = paragraphs_of(text)
    assert [paragraph.words[1] for paragraph in paragraphs] == list("012345678")
    assert has_words_after(text, paragraphs[-1])


def test_an_article_with_no_breaks_is_cut_into_groups_of_sentences():
    text = "One came. Two came. Three came. Four came. Five came."
    paragraphs = paragraphs_of(text)
    assert [sorted(set(paragraph.sentences)) for paragraph in paragraphs] == [[0, 1], [2, 3], [4]]
    assert not has_words_after(text, paragraphs[-1])


def test_a_title_does_not_hide_that_the_breaks_are_lost():
    assert len(paragraphs_of("A title\n\n" + "The story goes on and on. " * 50)) == 9


def test_spans_point_at_the_words():
    text = "😀 Cafe\u0301 İstanbul isn’t shut!"
    [paragraph] = paragraphs_of(text)
    assert [text[slice(*span)] for span in paragraph.spans] == text[2:-1].split() + list("!")
    assert paragraph.words == split_words(text)


def test_rare_and_unseen_words_weigh_most():
    lexicon = Lexicon.fit([[["the", "cat"]], [["the", "cats"]], [["the", "oslo"]] * 20], bag_size=2)
    weights = lexicon.weigh(["the", "cat", "zebra"])
    assert weights["the"] < weights["cat"] < weights["zebra"]
    assert cosine(weights, weights) == pytest.approx(1)
    assert cosine(weights, lexicon.weigh([])) == 0
    bag = lexicon.bag_of(["cats", "the", "zebra"])
    assert bag.tolist() == pytest.approx([math.sqrt(0.5)] * 2)
