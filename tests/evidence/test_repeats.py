from hypothesis import given
from hypothesis import strategies as st

from stancetree.evidence.repeats import first_occurrences

THESIS = "The city must make its buses free."
SENTENCES = ["No.", "They are wrong.", "Free buses?", "Should the library close?", THESIS]


@given(st.lists(st.sampled_from([*SENTENCES, "Some want the fares kept."]), max_size=12))
def test_a_second_copy_adds_nothing(sentences):
    originals = first_occurrences(sentences * 2)
    assert None not in originals[len(sentences) :]
    for index, original in enumerate(originals):
        if original is not None:
            assert originals[original] is None
            assert (sentences * 2)[original] == (sentences * 2)[index]


def test_the_same_reply_to_something_else_is_no_repeat():
    answer = "I am firmly against that proposal."
    interview = ["Should the library close?", answer, "Should buses be free?", answer]
    retorts = ["Some want the library shut.", "They are wrong.", THESIS, "They are wrong."]
    assert first_occurrences(interview) == first_occurrences(retorts) == [None] * 4


def test_a_refrain_counts_once_wherever_it_stands():
    assert first_occurrences(["Why pay?", THESIS, THESIS]) == [None, None, 1]
    assert first_occurrences([THESIS, "Why pay?", THESIS]) == [None, None, 0]
