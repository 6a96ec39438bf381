import numpy as np

from stancetree.evidence.relevance import worth_reading

AXES = np.eye(8, dtype=np.float32)


def test_a_rebuttal_is_read_with_the_paragraph_that_it_answers():
    digression = "Bread needs flour and time. " * 10
    sentences = ["Fares must go, they say.", "Anyway.", "They are wrong.", digression, "Eat it."]
    kept = worth_reading(AXES[0], AXES[:5], sentences, [0, 0, 1, 2, 3])
    assert kept == [True, True, True, False, False]


def test_nothing_is_read_when_nothing_resembles_the_claim():
    assert worth_reading(AXES[7], AXES[:2], ["One.", "Two."], [0, 1]) == [False, False]
