"""The default method's six promises, and its four stances, on the shipped weights."""

import json
import math
import socket
from copy import copy

import pytest

from stancetree import Detector, InputError, Result
from stancetree.evidence.masses import Mass, combine
from stancetree.examples import free_buses

pytestmark = pytest.mark.models

CLAIM = "City buses should be free"
OFF_TOPIC = (
    "Sourdough rises slowly, so mix the flour and water the night before and leave the bowl "
    "somewhere warm. Fold the dough every half hour until it holds its shape. Bake it in a covered "
    "pot, and let the loaf cool fully before slicing, or the crumb will be gummy."
)
BALANCED = (
    "The council is weighing a plan for free buses. Supporters say it would help poor families "
    "and cut traffic. Opponents say it would starve the network of money. A vote is due in May."
)


@pytest.fixture(scope="module", params=["selected", "all"])
def detector(request, detector):
    """The same loaded models, in each way of reading."""
    either = copy(detector)
    either._method = copy(detector._method)
    either._method._read = request.param
    return either


@pytest.fixture(scope="module")
def result(detector):
    return detector.explain(CLAIM, free_buses())


def test_the_example_is_against_and_its_concessions_are_set_apart(result):
    assert result.stance == "con"
    assert any("keep the fares" in quotation.text for quotation in result.evidence)
    assert any(q.text.startswith("Supporters say") for q in result.counter_evidence)


@pytest.mark.parametrize(
    ("claim", "stance"),
    [
        ("Should city buses be free?", "con"),
        ("free buses", "con"),
        ("City buses should not be free", "pro"),
        ("The city should keep charging bus fares", "pro"),
    ],
)
def test_the_claim_is_read_in_any_form(detector, claim, stance):
    assert detector.explain(claim, free_buses()).stance == stance


def test_neutral_quotes_both_sides(detector):
    found = detector.explain(CLAIM, BALANCED)
    assert found.stance == "neutral"
    assert {"Supporters", "Opponents"} <= {q.text.split()[0] for q in found.evidence}


def test_unrelated_quotes_nothing(detector):
    found = detector.explain(CLAIM, OFF_TOPIC)
    assert (found.stance, found.evidence, found.counter_evidence) == ("unrelated", [], [])


def test_verbatim(detector):
    text = "\ufeff 😀 Fares\xa0hurt the poor [SEP].\r\n\r\nBuses must be\r\nfree for all \ud83d.  "
    found = detector.explain(CLAIM, text)
    assert found.text == text
    assert found.evidence
    for quotation in found.evidence:
        unit = found.units[quotation.unit]
        assert (
            text[quotation.start : quotation.end] == quotation.text == text[unit.start : unit.end]
        )


def test_auditable(result):
    masses = [Mass(unit.mass["pro"], unit.mass["con"]) for unit in result.units]
    assert combine(masses).to_dict() == pytest.approx(result.belief)
    assert sum(math.log((1 - m.con) / (1 - m.pro)) for m in masses) == pytest.approx(
        result.log_odds
    )
    assert result.belief["con"] > result.belief["pro"]
    for unit, mass in zip(result.units, masses, strict=True):
        discounted = unit.voiced["con"] * unit.commitment * unit.prominence
        assert mass.con in (0, pytest.approx(discounted))
    assert max(unit.prominence for unit in result.units) == 1
    for quotation in result.evidence:
        unit = result.units[quotation.unit]
        assert unit.speaker is None
        assert unit.voiced["con"] > unit.voiced["pro"]
    [root] = [unit for unit in result.units if unit.parent is None]
    assert root.subtree_belief == pytest.approx(result.belief)


ENDING = "Making city buses free would be a costly mistake, and I firmly oppose it."


def test_whole_when_the_rest_is_on_the_subject(detector):
    """Every paragraph passes for relevant, so the ending must be selected, or read in its turn."""
    filler = [
        f"City bus {n} runs from stop {3 * n} to the depot, and takes cards." for n in range(60)
    ]
    found = detector.explain(CLAIM, "\n\n".join([*filler, ENDING]))
    assert (found.stance, found.evidence[0].text) == ("con", ENDING)
    read = sum(not unit.pruned for unit in found.units)
    assert read == 61 if detector._method._read == "all" else read < 20


def test_whole_at_twenty_thousand_words(detector):
    filler = [
        OFF_TOPIC.replace(". ", f" (batch {n}). ").replace("gummy", f"gummy {n}")
        for n in range(380)
    ]
    text = "\n\n".join([*filler, ENDING])
    assert len(text.split()) > 20_000
    found = detector.explain(CLAIM, text)
    assert (found.stance, found.evidence[0].text) == ("con", ENDING)


@pytest.mark.parametrize("joint", ["\n\n", " "])
def test_an_article_pasted_twice_counts_once(detector, joint):
    body = free_buses().partition("\n\n")[2].strip()
    once, twice = (detector.explain(CLAIM, text) for text in (body, body + joint + body))
    assert twice.probabilities == pytest.approx(once.probabilities, abs=1e-3)
    repeats = twice.units[len(once.units) :]
    assert [unit.duplicate_of for unit in repeats] == list(range(len(once.units)))
    assert all(unit.mass["uncertain"] == 1 for unit in repeats)


def test_off_topic_paragraphs_change_nothing(detector, result):
    paragraphs = free_buses().split("\n\n")
    padded = detector.explain(CLAIM, "\n\n".join([*paragraphs[:2], OFF_TOPIC, *paragraphs[2:]]))
    assert padded.stance == result.stance
    # The speaker tagger reads the whole article, so its answers may move a little.
    assert padded.probabilities == pytest.approx(result.probabilities, abs=0.02)


@pytest.mark.parametrize(
    "aside", ["Our cat turned nine on Sunday. She slept through it.", "The library has a new roof."]
)
def test_a_short_aside_does_not_make_a_short_text_unrelated(detector, aside):
    text = "Fares keep poor people at home. The city should scrap them."
    assert detector.explain(CLAIM, f"{text}\n\n{aside}").stance == "pro"


def test_repeatable_and_lazy(detector, result):
    results = detector.explain_many([(CLAIM, BALANCED), (CLAIM, free_buses()), (CLAIM, "")])
    assert [next(results), next(results)][1] == result
    with pytest.raises(InputError):
        next(results)


def test_private(detector, monkeypatch):
    attempts = []
    monkeypatch.setattr(socket.socket, "connect", lambda *address: attempts.append(address))
    monkeypatch.setattr(socket, "getaddrinfo", lambda *address, **_: attempts.append(address))
    text = "Make the buses free."
    assert Detector().explain(CLAIM, text).units == detector.explain(CLAIM, text).units
    assert attempts == []


def test_a_result_survives_json(result):
    stored = json.loads(json.dumps(result.to_dict(), allow_nan=False))
    assert Result.from_dict({**stored, "id": "7"}) == result
    with pytest.raises(InputError, match="schema 2"):
        Result.from_dict({**stored, "schema": 2})
