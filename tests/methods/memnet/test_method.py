import json

import pytest

from stancetree import Detector
from stancetree.errors import InputError
from stancetree.models.memnet.folder import DEFAULT_FOLDER

CLAIM = "Escaped zebra runs through Oslo airport"
ARTICLE = (
    "A zebra escaped from a cargo crate and ran through Oslo airport on Monday, officials said."
    "\r\n\r\nFlights were held for an hour. Nobody was hurt.\r\n\r\n"
    "Keepers caught the zebra near the airport’s café."
)


@pytest.fixture(scope="module")
def memnet():
    return Detector("memnet")


@pytest.mark.models
def test_a_result_has_evidence_but_no_masses_or_tree(memnet):
    result = memnet.explain(CLAIM, ARTICLE, sentences=2)
    assert result.stance == max(result.probabilities, key=result.probabilities.get) != "unrelated"
    assert sum(result.probabilities.values()) == pytest.approx(1)
    assert [ARTICLE[q.start : q.end] for q in result.evidence] == [q.text for q in result.evidence]
    assert len(result.evidence) == 2
    assert (result.belief, result.log_odds, result.balance, result.warnings) == (
        None,
        None,
        None,
        [],
    )
    assert {(unit.mass, unit.parent, unit.pruned) for unit in result.units} == {(None, None, False)}
    json.dumps(result.to_dict(), allow_nan=False)


@pytest.mark.models
def test_an_unrelated_article_has_no_evidence(memnet):
    result = memnet.explain("Chocolate prices double after poor harvest", ARTICLE)
    assert (result.stance, result.evidence) == ("unrelated", [])


@pytest.mark.models
def test_line_ends_do_not_change_the_probabilities(memnet):
    plain = ARTICLE.replace("\r\n", "\n")
    assert (
        memnet.explain(CLAIM, plain).probabilities == memnet.explain(CLAIM, ARTICLE).probabilities
    )


@pytest.mark.models
def test_a_long_article_gets_a_warning(memnet):
    result = memnet.explain(CLAIM, ARTICLE + "\n\nThe crowd went home." * 8)
    [warning] = result.warnings
    assert warning.code == "partly_read"
    assert "first 10 of 12 sentences" in warning.message
    assert [unit.pruned for unit in result.units] == [False] * 10 + [True] * 2


@pytest.mark.models
def test_the_grain_sets_the_size_of_a_quotation():
    result = Detector("memnet", grain="ngram").explain(CLAIM, ARTICLE, sentences=1)
    assert len(result.evidence[0].text.split()) == 5


def test_an_unknown_grain_is_refused():
    with pytest.raises(InputError, match="Choose from: ngram, run, sentence"):
        Detector("memnet", grain="word")


def test_the_shipped_model_is_small():
    assert sum(file.stat().st_size for file in DEFAULT_FOLDER.iterdir()) < 8_000_000
