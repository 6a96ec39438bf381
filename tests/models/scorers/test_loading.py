import sys
from types import SimpleNamespace

import numpy as np
import pytest
from xsd_stand_ins import WordScorer

from stancetree import InputError, ModelError
from stancetree.models.scorers.loading import load_scorer


def answering(answer):
    return load_scorer(SimpleNamespace(score=lambda claim, units: answer))


@pytest.fixture
def plug_in_folder(tmp_path, monkeypatch):
    (tmp_path / "my_plug_in.py").write_text(
        "class Keen:\n    def score(self, claim, units):\n        return [1] * len(units)\n"
        "keen = Keen()\n"
    )
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    sys.modules.pop("my_plug_in", None)


@pytest.mark.usefixtures("plug_in_folder")
@pytest.mark.parametrize("path", ["my_plug_in:keen", "my_plug_in:Keen"])
def test_an_object_or_a_class_is_found_in_the_working_folder(path):
    scorer = load_scorer(path)
    assert scorer.score("claim", ["a", "b"]) == [1.0, 1.0]
    assert scorer.identity == {"name": path, "revision": None}


@pytest.mark.usefixtures("plug_in_folder")
@pytest.mark.parametrize(
    "scorer",
    [
        "my_plug_in:absent",
        "my_plug_in.py:keen",
        "my_plug_in.py",
        "json:loads",
        "two words",
        "",
        WordScorer,
        7,
    ],
)
def test_what_is_not_a_scorer_is_refused(scorer):
    with pytest.raises(InputError) as refused:
        load_scorer(scorer)
    assert refused.value.code == "bad_scorer"


@pytest.mark.parametrize("option", [{"model": "folder"}, {"labels": "a=pro"}])
def test_an_option_that_would_be_ignored_is_refused(option):
    with pytest.raises(InputError):
        load_scorer(WordScorer(), **option)


@pytest.mark.parametrize("answer", [np.array([0, 1]), (False, True), iter([0.0, 1.0])])
def test_any_run_of_numbers_will_do(answer):
    assert answering(answer).score("claim", ["a", "b", "a"]) == [0.0, 1.0, 0.0]


@pytest.mark.parametrize("answer", [[0.5], [0.5, 1.2], [0.5, float("nan")], ["pro", "con"], None])
def test_a_bad_answer_is_an_error_that_names_the_scorer(answer):
    with pytest.raises(ModelError, match="The scorer SimpleNamespace"):
        answering(answer).score("claim", ["a", "b"])
