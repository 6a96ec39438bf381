import re

from stancetree import Quotation, Result, Unit
from stancetree.evidence.masses import Mass
from stancetree.render.outline import render_outline
from stancetree.render.text import render_text


def result_of(sentences, parents):
    units, start = [], 0
    for sentence, parent in zip(sentences, parents, strict=True):
        mass = Mass(con=0.5).to_dict()
        span = (start, start + len(sentence))
        units.append(Unit(*span, mass=mass, parent=parent, subtree_belief=mass))
        start += len(sentence) + 1
    return Result(
        claim="[bold]Tea\x07[/bold]",
        text=" ".join(sentences),
        stance="con",
        probabilities={"pro": 0.04, "con": 0.91, "neutral": 0.049, "unrelated": 0.001},
        belief=Mass(con=0.5).to_dict(),
        log_odds=-0.69,
        balance=0.0,
        evidence=[Quotation(0, 0, len(sentences[0]), sentences[0])],
        counter_evidence=[],
        units=units,
        model={"method": "default", "calibrated": True},
    )


def numbered(outline):
    return re.findall(r"(\S+) “(.*)”", outline)


def test_the_report_gives_verdict_quotation_weight_and_caveat():
    report = render_text(result_of(["No\r\nthanks."], [None]))
    assert "The author is against the claim (confidence 91%)" in report
    assert "“No thanks.”\n     (sentence 1 of 1; weight 0.69 against)" in report
    assert "not of whether the claim is true" in report


def test_users_text_cannot_drive_the_terminal():
    report = render_text(result_of(["\x1b[2JNo\u202e\x9b."], [None]), tree=True)
    assert not set(report) & set("\x1b\x07\u202e\x9b")
    assert "[bold]Tea" in report


def test_the_outline_numbers_the_tree_or_a_part_of_it():
    result = result_of(list("abcd"), [1, None, 1, 2])
    assert numbered(render_outline(result)) == [
        ("1", "b"),
        ("1.1", "a"),
        ("1.2", "c"),
        ("1.2.1", "d"),
    ]
    assert numbered(render_outline(result, [3, 1])) == [("1", "b"), ("1.1", "d")]


def test_a_very_deep_tree_keeps_its_lines_short():
    outline = render_outline(result_of(["a"] * 3000, [None, *range(2999)]))
    assert len(numbered(outline)) == 3000
    assert max(map(len, outline.splitlines())) < 100
