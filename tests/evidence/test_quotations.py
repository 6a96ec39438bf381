from dataclasses import replace

import numpy as np

from stancetree.evidence.masses import Mass
from stancetree.evidence.quotations import Candidate, select_quotations, select_voice_quotations

AXES = np.eye(8, dtype=np.float32)
PRO, CON, NO_SIDE = Mass(pro=0.9), Mass(con=0.9), Mass(0.01, 0.02)


def candidates(*sides, vectors=AXES):
    """Earlier sentences are the more quotable."""
    return [Candidate(n, side, -n, vectors[n]) for n, side in enumerate(sides)]


def test_the_other_side_is_counter_evidence_however_quotable():
    assert select_quotations(candidates(PRO, CON, NO_SIDE, CON, CON), "con", 2) == ([1, 3], [0])


def test_evidence_never_leans_the_other_way():
    assert select_quotations(candidates(Mass(pro=0.45, con=0.4), CON), "con", 2) == ([1], [])


def test_a_sentence_that_takes_no_side_is_no_evidence_of_one():
    assert select_quotations(candidates(NO_SIDE), "con", 2) == ([], [])
    assert select_quotations(candidates(NO_SIDE, Mass(con=0.1)), "con", 2) == ([1], [])


def test_evidence_is_the_authors_own_words_and_counter_evidence_need_not_be():
    *quoted, own = candidates(CON, PRO, CON)
    found = [*(replace(sentence, is_authors=False) for sentence in quoted), own]
    assert select_quotations(found, "con", 3) == ([2], [1])


def test_a_voice_is_quoted_on_its_own_side_the_plainest_first():
    spoken = candidates(Mass(pro=0.6), CON, PRO, NO_SIDE)
    assert select_voice_quotations(spoken, "pro", 3) == [2, 0]
    assert select_voice_quotations(spoken, "unrelated", 3) == []


def test_a_near_repeat_gives_way_to_the_next_best():
    found = candidates(PRO, PRO, PRO, vectors=AXES[[0, 0, 1]])
    assert select_quotations(found, "pro", 2) == ([0, 2], [])


def test_neutral_quotes_both_sides_even_in_the_same_words():
    found = candidates(PRO, PRO, PRO, CON, vectors=AXES[[0, 1, 2, 0]])
    assert select_quotations(found, "neutral", 3) == ([0, 3, 1], [])


def test_unrelated_quotes_nothing():
    assert select_quotations(candidates(PRO, CON), "unrelated", 3) == ([], [])
