from stancetree.discourse.units import group_edus, join_edus
from stancetree.text.sentences import LONGEST_SENTENCE


def test_edus_are_grouped_into_sentences_and_paragraphs():
    text, spans = join_edus(["", "If it rains,", " we stay. ", "Good.", "", " ", "No", "matter."])
    sentences, edus = group_edus(text, spans)
    assert [(text[s.start : s.end], s.paragraph) for s in sentences] == [
        ("If it rains, we stay.", 0),
        ("Good.", 0),
        ("No matter.", 1),
    ]
    assert [edu.sentence for edu in edus] == [0, 0, 1, 2, 2]


def test_no_sentence_ends_inside_an_edu():
    sentences, _ = group_edus(*join_edus(["It rained. We stayed", "because we could."]))
    assert len(sentences) == 1


def test_edus_without_punctuation_still_make_short_sentences():
    sentences, _ = group_edus(*join_edus(["and so it goes on and on"] * 500))
    assert max(s.end - s.start for s in sentences) < LONGEST_SENTENCE + 30
