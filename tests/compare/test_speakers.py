import csv
import io
import json
from dataclasses import replace

import pytest
from report_stand_ins import CLAIM, embed_words, scripted_comparison, scripted_result, with_voices

from stancetree import Comparison
from stancetree.compare.arguments import find_arguments
from stancetree.compare.speakers import full_name
from stancetree.corpus.spreadsheet import csv_file
from stancetree.render.comparison import comparison_table, render_comparison
from stancetree.render.html import html_view

FIRST = "Mayor Ann Lee said trams are good. Bo Ray said the noise is bad. Cy said it is bad."
TEXTS = [
    FIRST,
    "Ann Lee said a tram does good work. Bo Ray said its seats are good. Cy said rails are bad.",
    FIRST,
    "Someone said every tram is awful. A baker said bread is dear. The clerk said trams are long.",
]


@pytest.fixture
def comparison():
    return scripted_comparison(TEXTS, voices=True)


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("Gov. Dale Orrin", "Ohio Governor Dale Orrin", True),
        ("the Budget Review Office", "Budget Review Office", True),
        ("the Center for Fair Fares", "The Center for Fair Fares", True),
        ("Dale Orrin", "Kay Orrin", False),
        ("Dale Orrin", "Dale Orrin Jr.", False),
        ("Dale W. Orrin", "Dale H. Orrin", False),
        ("Gov. Orrin", "Gov. Orrin", False),
        ("the Attorney General", "the Attorney General", False),
        ("the Secretary of State", "the Secretary of State", False),
        ("a Harvard Professor", "a Harvard Professor", False),
        ("City officials", "City officials", False),
        ("a new poll", "a new poll", False),
    ],
)
def test_only_full_names_are_one_voice(one, other, same):
    assert (full_name(one) is not None and full_name(one) == full_name(other)) == same


def test_voices_are_gathered_from_the_distinct_articles(comparison):
    found = [
        (own.name, own.stance, sorted(place.article for place in own.appearances))
        for own in comparison.voices
    ]
    assert found == [
        ("Bo Ray", "mixed", [0, 1]),
        ("Mayor Ann Lee", "pro", [0, 1]),
        (None, "con", [3]),
        ("Cy", "con", [0]),
        ("Cy", "con", [1]),
        ("The clerk", "neutral", [3]),
    ]
    assert scripted_comparison(TEXTS).voices is None


@pytest.mark.parametrize("render", [render_comparison, html_view])
def test_reports_list_the_voices_and_credit_their_arguments(comparison, render):
    overview = render(comparison).split("</article>")[0]
    cited, arguments = overview.split("Main arguments for")
    assert "1 for, 3 against, 1 with no side, 1 read both ways" in cited
    assert "Mayor Ann Lee" in cited.split("Who is for")[1].split("Who is against")[0]
    both = cited.split("Who is read both ways")[1]
    assert ("seats are good" in both, "noise is bad" in both) == (True, True)
    assert "attributed to Bo Ray" in arguments
    assert "attributed to an unnamed source" in arguments


def test_the_table_counts_and_names_each_articles_voices(comparison):
    first = next(csv.DictReader(io.StringIO(csv_file(comparison_table(comparison)))))
    assert list(first.values())[-6:] == ["news", "1", "2", "0", "Mayor Ann Lee", "Bo Ray; Cy"]


def test_voices_survive_json_and_are_checked(comparison, run):
    stored = json.loads(json.dumps(comparison.to_dict()))
    assert Comparison.from_dict(stored) == comparison
    assert run("report", stdin=json.dumps(stored).encode()).out.count("Who is read both ways") == 1
    stored["voices"][0]["appearances"][0]["voice"] = 9
    assert "voices are damaged" in run("report", stdin=json.dumps(stored).encode()).err


def test_a_sources_retort_does_not_take_in_anothers_words():
    result = with_voices(scripted_result("Al said trams are long. Bo said that is bad."))
    result = replace(result, units=[replace(unit, relevance=0.1) for unit in result.units])
    [[said]] = [own.quotations for own in find_arguments(CLAIM, {0: result}, embed_words)]
    assert (said.text, said.speaker) == ("Bo said that is bad.", "Bo")
