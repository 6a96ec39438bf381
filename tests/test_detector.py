import numpy as np
import pytest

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
