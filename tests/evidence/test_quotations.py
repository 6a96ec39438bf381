from dataclasses import replace

import numpy as np

from stancetree.evidence.masses import Mass
from stancetree.evidence.quotations import Candidate, select_quotations
from stancetree.evidence.relevance import worth_reading

AXES = np.eye(8, dtype=np.float32)
PRO, CON, NO_SIDE = Mass(pro=0.9), Mass(con=0.9), Mass(0.01, 0.02)


def candidates(*sides, vectors=AXES):
    """Earlier sentences are the more quotable."""
    return [Candidate(n, side, -n, vectors[n]) for n, side in enumerate(sides)]


def test_the_other_side_is_counter_evidence_however_quotable():
    assert select_quotations(candidates(PRO, CON, NO_SIDE, CON, CON), "con", 2) == ([1, 3], [0])


def test_a_thesis_of_doubtful_side_is_quoted_unless_it_is_conceded():
    doubtful, plain = candidates(Mass(pro=0.55, con=0.4), CON)
    assert select_quotations([doubtful, plain], "con", 2) == ([0, 1], [])
    assert select_quotations([replace(doubtful, conceded=True), plain], "con", 2) == ([1], [0])


def test_a_near_repeat_gives_way_to_the_next_best():
    found = candidates(PRO, PRO, PRO, vectors=AXES[[0, 0, 1]])
    assert select_quotations(found, "pro", 2) == ([0, 2], [])


def test_neutral_quotes_both_sides_even_in_the_same_words():
    found = candidates(PRO, PRO, PRO, CON, vectors=AXES[[0, 1, 2, 0]])
    assert select_quotations(found, "neutral", 3) == ([0, 3, 1], [])


def test_unrelated_quotes_nothing():
    assert select_quotations(candidates(PRO, CON), "unrelated", 3) == ([], [])


def test_a_rebuttal_is_read_with_the_paragraph_that_it_answers():
    digression = "Bread needs flour and time. " * 10
    sentences = ["Fares must go, they say.", "Anyway.", "They are wrong.", digression, "Eat it."]
    kept = worth_reading(AXES[0], AXES[:5], sentences, [0, 0, 1, 2, 3])
    assert kept == [True, True, True, False, False]


def test_nothing_is_read_when_nothing_resembles_the_claim():
    assert worth_reading(AXES[7], AXES[:2], ["One.", "Two."], [0, 1]) == [False, False]
