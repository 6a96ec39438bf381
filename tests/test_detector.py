from unittest.mock import Mock

import numpy as np
import pytest
from report_stand_ins import scripted_result

from stancetree import Detector, InputError


class Echo(Detector):
    def __init__(self):
        pass

    def explain(self, claim, article, *, sentences):
        return claim, article


@pytest.mark.parametrize(
    "pair", [{"claim": "Tea", "text": "Yes."}, {"Tea", "Yes."}, "id", ("7", "Tea", "Yes."), None]
)
def test_what_is_not_a_pair_is_refused(pair):
    with pytest.raises(InputError, match="Each pair must be"):
        list(Echo().explain_many([pair]))


@pytest.mark.parametrize("kind", [tuple, list, np.array])
def test_a_pair_may_be_any_sequence(kind):
    assert list(Echo().explain_many([kind(["Tea", "Yes."])])) == [("Tea", "Yes.")]


def test_pairs_shared_among_threads_come_back_in_order_until_a_bad_one():
    detector, good = Echo(), [(str(number), "Yes.") for number in range(30)]
    detector.pairs_at_once = 3
    pairs = iter([good[0], "unread", *good, "bad"])
    results = detector.explain_many(pairs)
    assert (next(results), next(pairs)) == (good[0], "unread")
    assert [next(results) for _ in good] == good
    with pytest.raises(InputError, match="Each pair must be"):
        next(results)


@pytest.mark.parametrize(
    ("text", "warns"), [('<p class="a">Tea is good.</p>', True), ("Tea is < 5 p > 3 p.", False)]
)
def test_html_in_an_article_gets_a_warning(monkeypatch, text, warns):
    method = Mock(explain=Mock(return_value=scripted_result(text)))
    monkeypatch.setattr("stancetree.detector._load", lambda *_: method)
    codes = [notice.code for notice in Detector().explain("Tea is good", text).warnings]
    assert ("html_in_text" in codes) == warns
