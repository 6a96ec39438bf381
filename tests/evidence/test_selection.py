import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from stancetree.evidence.selection import select_sentences

PLAIN = "Councillors met again on Monday to talk about the fares."


def scores(count, key=(), reported=()):
    found = np.zeros((count, 3), np.float32)
    found[list(key), 0], found[list(reported), 2] = 0.9, 0.5
    return found


@given(st.integers(1, 3000), st.integers(1, 12), st.integers(0, 2**32 - 1))
def test_the_best_sentence_is_read_wherever_it_is_and_few_others_are(length, count, seed):
    chance = np.random.default_rng(seed)
    found = chance.random((length, 3), np.float32)
    best = int(chance.integers(length))
    found[best] = 1
    chosen = select_sentences(found, ["No."] * length, list(range(length)), count=count)
    assert best in chosen
    assert chosen == sorted(set(chosen))
    assert len(chosen) <= 1.75 * (count * max(1, length / 16) ** 0.5 + 1)


def test_a_column_that_argues_at_length_is_read_further_than_a_story_that_reports():
    def read(**marked):
        return len(select_sentences(scores(36, **marked), [PLAIN] * 36, [None] * 36, count=6))

    assert read(reported=range(20)) == 4
    assert read(key=range(7)) == 7
    assert read(key=range(20)) == 9


def test_a_short_text_is_read_whole():
    assert select_sentences(scores(6), [PLAIN] * 6, [None] * 6, count=4) == list(range(6))


def test_a_retort_brings_the_sentence_that_it_answers():
    sentences = [PLAIN] * 20
    sentences[9] = "They are wrong."
    chosen = select_sentences(scores(20, key=[2, 9, 14, 19]), sentences, [None] * 20, count=4)
    assert chosen == [2, 8, 9, 14, 19]


def test_a_speaker_on_the_claim_is_heard_once():
    speakers = [None] * 10 + [0, 0, 1, 1, 2] + [None] * 5
    found = scores(20, key=[1, 3, 5, 10], reported=[10, 11, 12, 13])
    assert select_sentences(found, [PLAIN] * 20, speakers, count=4) == [1, 3, 5, 10, 12]
