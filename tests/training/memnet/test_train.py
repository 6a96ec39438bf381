import json
import logging
import shutil
from functools import partial

import pytest
import torch

from stancetree import Detector
from stancetree.errors import InputError
from stancetree.evaluation.examples import Example
from stancetree.training.memnet import loop
from stancetree.training.memnet.loop import Outcome, Schedule, fit
from stancetree.training.memnet.network import MemoryNetwork
from stancetree.training.memnet.split import split_by_story
from stancetree.training.memnet.train import train

build = partial(MemoryNetwork, "tf", width=8, bag_size=20)


def test_no_claim_or_article_is_on_both_sides_of_the_cut(corpus):
    training, development = split_by_story(corpus)
    for part in ("claim", "text"):
        assert not {getattr(e, part) for e in training} & {getattr(e, part) for e in development}
    assert len({example.claim for example in development}) == 3
    assert {example.label for example in development} == {"pro", "con", "neutral", "unrelated"}


def test_one_story_cannot_be_cut():
    with pytest.raises(InputError, match="at least two stories"):
        split_by_story([Example("A claim", "One.", "pro"), Example("A claim", "Two.", "con")])


def test_a_trained_folder_judges_a_new_story(trained):
    folder, outcome = trained
    assert outcome.macro_f1 > 90
    detector = Detector("memnet", model=folder)
    claim, text = "Town77 buys 7700 boats", "Town77 buys 7700 boats, hoax says the mayor."
    assert detector.explain(claim, text).stance == "con"
    assert detector.explain("Town3 buys 300 boats", text).stance == "unrelated"


def test_a_resumed_run_equals_an_unbroken_one(dataset, tmp_path, caplog):
    unbroken, _ = fit(build, dataset, Schedule(epochs=2), tmp_path / "unbroken")
    fit(build, dataset, Schedule(epochs=1), tmp_path / "broken")
    with caplog.at_level(logging.INFO):
        resumed, best = fit(build, dataset, Schedule(epochs=2), tmp_path / "broken")
    assert "Resuming after epoch 1" in caplog.text
    assert best.epoch == 2
    torch.testing.assert_close(resumed.state_dict(), unbroken.state_dict(), rtol=0, atol=0)


def test_another_runs_checkpoint_is_refused(dataset, tmp_path):
    fit(build, dataset, Schedule(epochs=1), tmp_path)
    other_variant = partial(MemoryNetwork, "plain", width=8, bag_size=0)
    for other, seed in ((build, 1), (other_variant, 0)):
        with pytest.raises(InputError, match="other data, vectors, variant or seed"):
            fit(other, dataset, Schedule(seed=seed), tmp_path)


def test_a_folder_with_other_files_is_left_alone(corpus, tmp_path):
    (tmp_path / "manifest.json").write_text("mine")
    with pytest.raises(InputError, match="holds other files"):
        train(corpus, tmp_path, variant="tf", schedule=Schedule())


def test_training_stops_early_and_keeps_the_best_epoch(dataset, tmp_path, monkeypatch):
    scores = iter([50, 70, 60, 65, 99])
    monkeypatch.setattr(loop, "_judge", lambda epoch, *_: Outcome(epoch, [], next(scores), 0))
    monkeypatch.setattr(loop, "_train_epoch", lambda network, *_: float(network.bias.data.add_(1)))
    monkeypatch.setattr(loop, "predict", lambda *_: None)
    network, best = fit(lambda: torch.nn.LayerNorm(1), dataset, Schedule(patience=2), tmp_path)
    assert (best.epoch, network.bias.item(), list(scores)) == (2, 2, [99])


def test_the_command_trains_on_a_table_with_two_classes(run, corpus, glove, tmp_path):
    table = tmp_path / "pairs.jsonl"
    rows = [
        {"claim": e.claim, "text": e.text, "label": e.label}
        for e in corpus
        if e.label in ("pro", "con")
    ]
    table.write_text("\n".join(map(json.dumps, rows)))
    options = ["--vectors", glove, "--variant", "dot", "--epochs", 1]
    outcome = run("train", "memnet", table, "-o", tmp_path / "mine", *options)
    assert (outcome.status, outcome.out[:13]) == (0, "Wrote epoch 1")
    assert "Epoch 1 of at most 1" in outcome.err
    result = Detector("memnet", model=tmp_path / "mine").explain("Boats", "It rained.")
    assert result.stance in ("pro", "con")
    assert (result.model["name"], result.model["variant"]) == ("mine", "dot")


@pytest.mark.parametrize(
    ("name", "content", "complaint"),
    [
        ("manifest.json", None, "cannot read manifest.json"),
        ("manifest.json", '{"kind": "window-encoder"}', "for another method"),
        ("manifest.json", '{"kind": "memory-network", "format": 2}', "its format is 2"),
        ("head.onnx", "cut short", "damaged"),
        ("words.json", "[]", "damaged"),
    ],
)
def test_a_spoilt_folder_is_refused(trained, tmp_path, name, content, complaint):
    folder = shutil.copytree(trained[0], tmp_path / "copy")
    (folder / name).unlink()
    if content:
        (folder / name).write_text(content)
    with pytest.raises(InputError, match=complaint):
        Detector("memnet", model=folder)
