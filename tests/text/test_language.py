import pytest
from report_stand_ins import CLAIM, ScriptedDetector, scripted_comparison

from stancetree.examples import free_buses
from stancetree.records.result import STANCES
from stancetree.render.comparison import tally
from stancetree.text.language import foreign_parts

GERMAN = "Die Stadt sollte die Busse nicht kostenlos machen, denn das ist zu teuer."


@pytest.mark.parametrize(
    "text",
    [
        GERMAN,
        "Los autobuses deben ser gratuitos",
        "De bus moet gratis zijn, of in elk geval veel goedkoper dan hij vandaag is.",
        "România are nevoie de autobuze gratuite în toate orașele.",
        "Linja-autojen pitäisi olla ilmaisia.",
        "Городские автобусы должны быть бесплатными.",
        "城市公交车应该免费。",
    ],
)
def test_other_languages_are_noticed(text):
    assert foreign_parts(text, free_buses()) == ["claim"]
    assert foreign_parts("Buses cost too much", text) == ["article"]


@pytest.mark.parametrize(
    "text",
    [
        "gun control",
        "Los Angeles deserves a metro",
        "Non-residents pay more per visit",
        "Nigeria denies Boko Haram cease-fire claim",
        "12 34",
    ],
)
def test_english_passes(text):
    assert foreign_parts(text, free_buses()) == foreign_parts("Buses cost too much", text) == []


def test_a_foreign_article_is_marked_for_review_whatever_its_confidence():
    result = ScriptedDetector().explain(CLAIM, GERMAN)
    assert "not_english" in [notice.code for notice in result.warnings]
    assert result.needs_review is result.marked_for_review(0).needs_review is True
    assert ScriptedDetector().explain(CLAIM, free_buses()).needs_review is None


def test_a_comparison_counts_no_stance_for_a_foreign_article():
    comparison = scripted_comparison([free_buses(), GERMAN])
    assert sum(comparison.counts[stance] for stance in STANCES) == 1
    assert tally(comparison) == "2 articles, 2 distinct; 1 not in English, and not counted"
