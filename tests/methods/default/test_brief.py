"""Work that the output will not show is skipped, and no verdict changes."""

from dataclasses import replace

import pytest

from stancetree import Detector
from stancetree.examples import free_buses

pytestmark = pytest.mark.models


@pytest.fixture(scope="module")
def brief():
    return Detector(brief=True)


def test_only_the_tree_is_missing_from_a_related_article(detector, brief):
    whole, short = (own.explain("Buses should be free", free_buses()) for own in (detector, brief))
    unlinked = [replace(u, parent=None, relation=None, subtree_belief=None) for u in whole.units]
    assert short == replace(whole, units=unlinked) != whole


def test_an_unrelated_article_is_not_tagged(detector, brief, monkeypatch):
    claim, text = "Pluto is a planet", f"{free_buses()}\n\nThat is all."
    monkeypatch.setattr(brief._method._tagger, "start", lambda _: pytest.fail("tagged"))
    whole, short = (own.explain(claim, text) for own in (detector, brief))
    assert (short.stance, short.voices, short.reads_as) == ("unrelated", None, None)
    assert short.probabilities == whole.probabilities
    assert whole.voices
    assert whole.reads_as == "opinion"
