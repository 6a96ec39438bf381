import json
from dataclasses import asdict, replace
from inspect import signature

import pytest
from xsd_stand_ins import CLAIM, WordScorer, explain, parse

from stancetree import Detector, InputError, Result, examples
from stancetree.cli.options import _detector_options
from stancetree.discourse.tree import Tree
from stancetree.evidence.masses import Mass, combine
from stancetree.methods.xsd.settings import Settings
from stancetree.parser import Parser


def quoted(result):
    return [quotation.text for quotation in result.evidence]


def test_a_result_can_be_audited_from_its_json():
    text = "  Buses are good.\r\n\r\nCafés are awful. The bus is  bad."
    result = Result.from_dict(json.loads(json.dumps(explain(text).to_dict())))
    assert quoted(result) == ["Buses are good.", "The bus is  bad."]
    assert all(text[q.start : q.end] == q.text for q in result.evidence)
    assert [unit.pruned for unit in result.units] == [False, True, False]
    assert [unit.parent for unit in result.units] == [None, 0, 0]
    assert result.stance == "pro"
    assert result.belief["pro"] == pytest.approx(0.24 / (0.24 + 0.14))
    assert result.belief == result.units[0].subtree_belief
    masses = [Mass(unit.mass["pro"], unit.mass["con"]) for unit in result.units]
    assert combine(masses).to_dict() == pytest.approx(result.belief)
    assert result.model.items() >= {"calibrated": False, **asdict(Settings())}.items()


def test_only_the_articles_distinct_survivors_are_scored():
    scorer = WordScorer()
    explain("Buses are good. Cats are awful. Buses are good.", scorer=scorer)
    assert scorer.asked == ["Buses are good."]


def test_pruning_can_be_switched_off_or_loosened():
    text = "Buses are good. Cats are awful."
    assert explain(text).stance == "pro"
    assert explain(text, prune=False).stance == explain(text, prune_threshold=0).stance == "con"


def test_without_the_claim_the_tree_may_be_a_forest():
    def as_list(text):
        found = parse(text)
        tree = Tree.grow(len(found.edus), lambda start, _: (start + 1, "NN", "joint"))
        return replace(found, tree=tree)

    result = explain("Buses are good. A bus is good.", parse=as_list)
    assert [(unit.parent, unit.relation) for unit in result.units] == [(None, None)] * 2
    assert result.belief["pro"] == pytest.approx(0.64 / 0.68)


def test_an_article_with_nothing_kept_is_unrelated():
    result = explain("Cats are good. Of course.")
    assert (result.stance, result.evidence) == ("unrelated", [])
    assert result.probabilities["unrelated"] == result.belief["uncertain"] == 1


def test_a_confidence_under_theta_is_neutral():
    assert explain("Buses are good.", theta=0.8).stance == "pro"
    assert explain("Buses are good.", theta=0.81).stance == "neutral"


def test_certain_scores_cannot_cause_total_conflict():
    assert explain("Buses are perfect. Buses are awful.", theta=0).stance == "neutral"
    result = explain("Buses are perfect. Buses are awful. That bus is awful.")
    assert result.belief["con"] == pytest.approx(0.99)


@pytest.mark.parametrize(("policy", "stance"), [("majority", "con"), ("average", "pro")])
def test_a_rival_policy_gives_the_verdict_and_has_no_sum(policy, stance):
    def as_star(text):
        found = parse(text)
        size = len(found.edus)
        return replace(found, tree=Tree.grow(size, lambda _, end: (end - 1, "NS", "causal")))

    result = explain("Buses are good. Buses are bad. A bus is bad.", policy=policy, parse=as_star)
    assert (result.stance, result.log_odds, result.balance) == (stance, None, None)


@pytest.mark.parametrize(
    ("text", "stance"),
    [
        ("I doubt, buses are good.", "con"),
        ("I believe, buses are good.", "pro"),
        ("I doubt, I deny, buses are good.", "pro"),
    ],
)
@pytest.mark.parametrize("prune", [True, False])
def test_a_marker_is_removed_and_may_flip_its_scope(text, stance, prune):
    result = explain(text, level="edu", prune=prune)
    assert (result.stance, quoted(result)) == (stance, ["buses are good."])
    assert result.units[-1].voiced["pro"] == 0.8
    assert explain(text, level="edu", prune=prune, markers=False).stance == "pro"


def test_a_scope_ends_with_its_attribution():
    result = explain("I doubt, buses are good. A bus is good.", level="edu")
    assert [round(unit.mass["pro"], 1) for unit in result.units] == [0, 0.2, 0.8]


def test_a_marker_with_no_scope_is_evidence_by_itself():
    assert explain("I disagree.").stance == "con"
    assert explain("There is a bus. I agree.").stance == "pro"
    assert explain("There is a bus. I agree.", markers=False).stance == "neutral"


def test_the_explanation_keeps_to_its_three_budgets():
    chain = "Bus one. Bus two. Bus three. Bus four is perfect. Bus five is good. Bus six is good."

    def units(**options):
        return [quotation.unit for quotation in explain(chain, **options).evidence]

    assert units(sentences=2) == [0, 1]
    assert units(sentences=9) == [0, 1, 2, 3, 4]
    assert units(sentences=9, outline_depth=1) == [0, 1, 2, 3]
    assert units(sentences=9, outline_depth=1, outline_confidence=1) == [0, 1]


@pytest.mark.parametrize(
    "option",
    [
        {"level": "word"},
        {"policy": "mean"},
        {"prune": "no"},
        {"theta": 1.5},
        {"prune_threshold": float("nan")},
        {"outline_depth": -1},
        {"parse": "tree"},
        {"parse": lambda text: parse(text.upper())},
        {"embed": lambda texts: [[1.0]]},
    ],
)
def test_a_bad_option_is_named(option):
    with pytest.raises(InputError, match=f"^{next(iter(option))} must"):
        explain("Buses are good.", **option)


def test_the_commands_help_states_the_real_defaults():
    flags = signature(_detector_options).parameters
    for name, default in asdict(Settings()).items():
        [option] = flags[name].annotation.__metadata__
        assert option.show_default == (name if default is True else str(default))


@pytest.mark.models
def test_our_parser_finds_a_markers_scope_in_real_text():
    detector = Detector(scorer=WordScorer(), level="edu")
    assert detector.explain(CLAIM, "I doubt that free buses are good.").stance == "con"
    assert detector.explain(CLAIM, "I believe that free buses are good.").stance == "pro"


@pytest.mark.models
def test_supplying_our_own_parser_changes_nothing():
    own, supplied = (
        Detector(scorer=WordScorer(), **given).explain(CLAIM, examples.free_buses())
        for given in ({}, {"parse": Parser().parse})
    )
    assert [(u.parent, u.pruned) for u in own.units] == [
        (u.parent, u.pruned) for u in supplied.units
    ]


@pytest.mark.models
def test_the_command_runs_our_encoder(run):
    text = "Free buses are a waste of money. The fares should stay."
    flags = ["--method", "xsd", "--no-prune", "--policy", "average", "--format", "json"]
    outcome = run("explain", CLAIM, "--text", text, *flags)
    result = json.loads(outcome.out)
    assert (result["stance"], result["model"]["prune"]) == ("con", False)
    assert result["model"]["scorer"]["name"] == "stancetree-default"
