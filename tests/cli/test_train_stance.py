import json
import sys
from pathlib import Path

import pytest
from safetensors.numpy import load_file

from stancetree.models.catalog import MINILM
from stancetree.models.stance.folder import StanceFolder
from stancetree.runtime import hub

CLAIM = "Buses should be free"


@pytest.fixture
def table(tmp_path):
    rows = [
        f"{CLAIM};Make bus {n} free.;FOR\n{CLAIM};Keep bus {n} fares.;Against" for n in range(10)
    ]
    path = tmp_path / "coded.csv"
    path.write_text("\n".join(["Claim;Article;Stance", *rows]))
    return path


def test_a_missing_extra_prints_its_install_command(run, table, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    outcome = run("train", "stance", table, "-o", tmp_path / "mine")
    assert outcome.status == 2
    assert 'pip install ".[torch]"' in outcome.err


@pytest.mark.parametrize(
    ("old", "new", "options", "message"),
    [
        ("FOR", "maybe", [], "line 2: The label 'maybe'"),
        ("bus 1", "bus 2", [], "at least 20 distinct rows"),
        ("", "", ["--learning-rate", "nan"], "--learning-rate must be"),
        ("", "", ["--model", "nowhere"], "not a model folder"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(run, table, old, new, options, message):
    table.write_text(table.read_text().replace(old, new))
    outcome = run("train", "stance", table, "-o", table.parent / "mine", *options)
    assert (outcome.status, list(table.parent.iterdir())) == (2, [table])
    assert message in outcome.err


@pytest.fixture
def borrowed_cache(tmp_path, monkeypatch):
    """Use the models that are already merged, and leave no new one in the real cache."""
    cache = tmp_path / "cache"
    cache.mkdir()
    for merged in hub.assets_folder().glob("*/"):
        (cache / merged.name).symlink_to(merged)
    monkeypatch.setattr(hub, "assets_folder", lambda: cache)


@pytest.mark.models
def test_a_folder_of_format_1_is_adapted_and_then_explains(run, table, tmp_path, borrowed_cache):
    start = StanceFolder.open(Path(__file__).parents[1] / "released" / "small-model-0.1.0")
    output = tmp_path / "m"
    options = ["-o", output, "--model", start.path, "--epochs", 1, "--format", "json"]
    outcome = run("train", "stance", table, *options)
    assert outcome.status == 0, outcome.err
    report = json.loads(outcome.out)
    assert report["unseen"] == "articles"
    assert [part["rows"] for part in report["parts"].values()] == [13, 3, 4]
    assert report["commitment_shift"] < 0.2

    before, after = load_file(start.adapter), load_file(output / start.adapter.name)
    assert before.keys() == after.keys()
    assert any((before[name] != after[name]).any() for name in before)
    explained = run(
        "explain", CLAIM, "--text", "Free buses!", "--model", output, "--format", "json"
    )
    model = json.loads(explained.out)["model"]
    assert (model["name"], model["read"], model["relevance"]) == ("m", "all", MINILM.identity())
