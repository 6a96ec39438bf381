from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stancetree.errors import InputError
from stancetree.evaluation.examples import Example
from stancetree.training.stance.adaptation.repeats import article_numbers, distinct_pairs
from stancetree.training.stance.adaptation.split import split_table


def table(sizes):
    return [
        Example(f"Claim {claim}", f"Article {claim} {n}", ("pro", "con")[n % 2])
        for claim, size in enumerate(sizes)
        for n in range(size)
    ]


def assert_apart(split, field):
    parts = (split.training, split.calibration, split.test)
    assert all(parts)
    for one, other in combinations(parts, 2):
        assert not {getattr(row, field) for row in one} & {getattr(row, field) for row in other}


@settings(max_examples=8)
@given(st.lists(st.integers(2, 40), min_size=1, max_size=12).filter(lambda sizes: sum(sizes) >= 20))
def test_parts_are_apart_and_most_rows_are_trained_on(sizes):
    split = split_table(table(sizes), most_rows=1_000)
    assert_apart(split, "claim" if split.unseen == "claims" else "text")
    assert len(split.training) + len(split.calibration) + len(split.test) == sum(sizes)
    assert 2 * len(split.training) >= sum(sizes)


@pytest.mark.parametrize(
    ("sizes", "unseen"),
    [([10] * 10, "claims"), ([25] * 4, "claims"), ([100], "articles"), ([96, 2, 2], "articles")],
)
def test_claims_are_held_out_where_there_are_enough(sizes, unseen):
    split = split_table(table(sizes), most_rows=1_000)
    assert split.unseen == unseen
    assert len(split.test) >= 20


def test_articles_coded_for_every_claim_are_held_out_whole():
    rows = [
        Example(f"Claim {claim}", f"Article {n}", ("pro", "con")[n % 2])
        for claim in range(5)
        for n in range(20)
    ]
    split = split_table(rows, most_rows=1_000)
    assert_apart(split, "text")
    assert (split.unseen, split.left_out) == ("articles", {})


def test_an_unrelated_row_is_dropped_only_if_its_halves_are_in_two_parts():
    own = [Example(f"Claim {c}", f"Stray {c}", "unrelated") for c in range(10)]
    borrowed = [Example(f"Claim {c}", f"Article {(c + 1) % 10} 0", "unrelated") for c in range(10)]
    split = split_table(table([8] * 10) + own + borrowed, most_rows=1_000)
    assert_apart(split, "text")
    assert_apart(split, "claim")
    assert set(own) <= {*split.training, *split.calibration, *split.test}
    assert 0 < split.left_out["straddling"] < 10


def test_repeats_keep_their_commonest_label_and_ties_go():
    rows = [
        Example("Free buses", "No fares.", "con"),
        Example("FREE BUSES.", "No  fares", "pro"),
        Example("free buses", "no fares!", "pro"),
        Example("Free buses", "Perhaps.", "pro"),
        Example("Free buses", "Perhaps.", "con"),
    ]
    assert distinct_pairs(rows) == ([rows[1]], 1)


def test_an_edited_copy_is_the_same_article_and_a_quotation_is_not():
    text, reply = (" ".join(f"{word}{n}" for n in range(100)) for word in ("word", "other"))
    texts = [text, f"By our reporter. {text.upper()[:-60]}", f"{text[:150]} {reply}"]
    first, copy, quoting = article_numbers(texts).values()
    assert first == copy != quoting


def test_a_test_table_takes_its_articles_out_of_training():
    rows = table([10] * 4)
    test = [Example("Another claim", rows[0].text.upper(), "pro")]
    split = split_table(rows, test, most_rows=1_000)
    assert (split.test, split.unseen, split.left_out) == (test, "claims", {"in_test_table": 1})
    assert rows[0] not in split.training + split.calibration


def test_a_large_table_is_sampled():
    assert split_table(table([100]), most_rows=40).left_out == {"unsampled": 60}


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (table([10]) * 3, "at least 20 distinct rows, and the table has 10"),
        ([Example("Claim", f"Article {n}", "pro") for n in range(30)], "is labelled pro"),
        ([Example(f"Claim {n}", "Text", ("pro", "con")[n % 2]) for n in range(30)], "one article"),
    ],
)
def test_a_table_that_cannot_teach_is_refused(rows, message):
    with pytest.raises(InputError, match=message):
        split_table(rows, most_rows=1_000)
