import json
import re
from importlib import import_module
from pathlib import Path

import pytest

from stancetree import Quotation
from stancetree.batch.claims import read_claims
from stancetree.examples import free_buses

COMMAND = import_module("stancetree.cli.claims")  # the package gives that name to the function
RISKY, PLAIN = 'Fares of $(2) are "theft".', "The city's buses should be free."
ARTICLE = f"{RISKY} Is that so? {PLAIN.replace(' be ', chr(10) + 'be ')}"


class Statements:
    """Every sentence that ends in a full stop is a claim."""

    def find_claims(self, article, *, count):
        text = getattr(article, "text", article)
        found = list(re.finditer(r"\w[^.?]*\.", text))[:count]
        return [Quotation(unit, *own.span(), own[0]) for unit, own in enumerate(found)]


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    monkeypatch.setattr(COMMAND, "Detector", lambda **_: Statements())
    monkeypatch.chdir(tmp_path)


def test_text_is_a_list_that_batch_can_read(run, stand_in):
    assert run("claims", "--text", ARTICLE, "-o", "claims.txt").status == 0
    assert read_claims([], Path("claims.txt")) == [RISKY, PLAIN]


def test_only_a_claim_that_no_shell_acts_on_is_put_in_a_command(run, stand_in):
    assert f'stancetree explain "{PLAIN}" ARTICLE' in run("claims", "--text", ARTICLE).err
    assert 'explain "CLAIM" ARTICLE' in run("claims", "--text", ARTICLE, "--count", 1).err


def test_json_is_a_list_of_quotations(run, stand_in):
    found = json.loads(run("claims", "--format", "json", stdin=ARTICLE.encode()).out)
    assert [ARTICLE[own["start"] : own["end"]] for own in found] == [own["text"] for own in found]
    assert Quotation(**found[0]).text == RISKY


@pytest.mark.parametrize(("output_format", "printed"), [("text", ""), ("json", "[]\n")])
def test_an_article_with_no_claim_is_said_to_have_none(run, stand_in, output_format, printed):
    outcome = run("claims", "--text", "Who knows?", "--format", output_format)
    assert (outcome.status, outcome.out) == (0, printed)
    assert "nothing of its own" in outcome.err


@pytest.mark.parametrize(
    "arguments", [[], ["gone.txt"], ["--example", "--count", 0], ["--example", "--text", "a"]]
)
def test_bad_input_is_refused_before_a_model_loads(run, monkeypatch, arguments):
    monkeypatch.setattr(COMMAND, "Detector", lambda: pytest.fail("loaded"))
    assert run("claims", *arguments).status == 2


@pytest.mark.parametrize("name", ["letter", "gone.PDF", "https://news.example/buses"])
def test_explain_with_an_article_and_no_claim_points_here(run, stand_in, name):
    Path("letter").write_text(ARTICLE)
    outcome = run("explain", name)
    assert (outcome.status, "stancetree claims" in outcome.err) == (2, True)
    assert "stancetree claims" not in run("explain", name, "--text", "").err


@pytest.mark.models
def test_the_example_gives_its_own_sentences(run, monkeypatch, detector):
    monkeypatch.setattr(COMMAND, "Detector", lambda **_: detector)
    found = json.loads(run("claims", "--example", "--count", 2, "--format", "json").out)
    assert [own["text"] in free_buses() for own in found] == [True, True]
