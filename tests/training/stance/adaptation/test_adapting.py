import re
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
import torch

from stancetree.errors import InputError
from stancetree.evaluation.examples import Example
from stancetree.evidence.calibration import Calibration, Signals
from stancetree.models.stance.folder import StanceFolder
from stancetree.models.stance.heads import Head
from stancetree.runtime.tokenizer import Tokens
from stancetree.training.stance.adaptation.anchoring import anchored_sample
from stancetree.training.stance.adaptation.comparison import compare_sentences
from stancetree.training.stance.adaptation.excerpts import excerpt
from stancetree.training.stance.adaptation.readings import RowReading
from stancetree.training.stance.adaptation.run import adapt
from stancetree.training.stance.adaptation.settings import Settings
from stancetree.training.stance.adaptation.split import Split
from stancetree.training.stance.adaptation.summary import render_summary
from stancetree.training.stance.loss import sample_loss

ROWS = [Example(f"Claim {n // 4}", f"Article {n}", ("pro", "con")[n % 2]) for n in range(100)]
SPLIT = Split(ROWS[:40], ROWS[40:60], ROWS[60:], "claims", {})
CALIBRATION = Calibration(
    {"intercept": 5, "topical": 0}, {"intercept": 5, "sided": 0}, slope=1.0, damping=0.0
)


def reading(logits, log_odds=0.0):
    signals = Signals(log_odds, abs(log_odds), 0.0, 0.5, 0.5, 1.0, 1.0)
    return RowReading(signals, ["A sentence."] * len(logits), [0] * len(logits), logits, False)


class Models:
    """Stand-ins. An adapter holds a number: the model is wrong on that many rows in ten."""

    def __init__(self, folder, *, before=4, after=0):
        self.start = StanceFolder(folder / "start", "start", CALIBRATION)
        self.start.path.mkdir(exist_ok=True)
        self.start.graph.write_bytes(b"graph")
        self.start.adapter.write_text(str(before))
        self.start.write_manifest()
        self.after, self.reads, self.taught, self.stop_at = after, 0, [], None

    def load(self, model):
        def read(row, limit):
            if self.reads == self.stop_at:
                raise KeyboardInterrupt
            self.reads += 1
            is_wrong = int(row.text.split()[1]) % 10 < int(model.adapter.read_text())
            return reading([[0.0] * len(Head)], 1.0 if (row.label == "pro") != is_wrong else -1.0)

        return read

    def fine_tune(self, start, samples, settings, checkpoint, progress):
        self.taught += samples
        return str(self.after).encode()

    def adapt(self, output, split=SPLIT, **settings):
        return adapt(
            split,
            self.start,
            output,
            Settings(**settings),
            load=self.load,
            fine_tune=self.fine_tune,
        )


@pytest.fixture
def output(tmp_path):
    return tmp_path / "mine"


def test_a_gain_is_reported_and_the_folder_is_a_recalibrated_model(tmp_path, output):
    models = Models(tmp_path)
    report = models.adapt(output)
    assert report["accuracy"] == {"before": 0.6, "after": 1.0}
    assert report["macro_f1"]["change"]["low"] > 0
    assert [sample.claim for sample in models.taught] == [row.claim for row in SPLIT.training]
    summary = render_summary(report)
    assert "is better" in summary
    assert "No training row is neutral or unrelated" in summary

    folder = StanceFolder.open(output)
    assert (folder.name, folder.adapter.read_text()) == ("mine", "0")
    assert folder.calibration.slope > CALIBRATION.slope
    assert folder.calibration.sided == CALIBRATION.sided
    assert len(list(output.iterdir())) == 4  # the working files, which hold texts, are gone


def test_the_test_rows_have_no_say_in_the_calibration(tmp_path):
    turned = [replace(row, label="neutral") for row in SPLIT.test]
    Models(tmp_path).adapt(tmp_path / "a")
    Models(tmp_path).adapt(tmp_path / "b", replace(SPLIT, test=turned))
    one, other = (StanceFolder.open(tmp_path / name).calibration for name in "ab")
    assert one == other


@pytest.mark.parametrize(
    ("after", "tested", "words"),
    [
        (8, 40, "WORSE than the starting model. Keep"),
        (4, 40, "no clear gain"),
        (0, 10, "So few test rows"),
    ],
)
def test_anything_less_than_a_gain_is_said_plainly(tmp_path, output, after, tested, words):
    split = replace(SPLIT, test=SPLIT.test[:tested])
    summary = render_summary(Models(tmp_path, after=after).adapt(output, split))
    assert words in summary
    assert "better" not in summary


@pytest.mark.parametrize("stop_at", [15, 100])
def test_an_interrupted_run_repeats_nothing_and_ends_the_same(tmp_path, output, stop_at):
    whole, broken = Models(tmp_path), Models(tmp_path)
    report = whole.adapt(tmp_path / "whole")
    broken.stop_at = stop_at
    with pytest.raises(KeyboardInterrupt):
        broken.adapt(output)
    with pytest.raises(InputError, match="not a model folder"):
        StanceFolder.open(output)
    for readings in output.glob("*/*.jsonl"):
        readings.write_bytes(readings.read_bytes() + b'{"half a li')
    broken.stop_at = None
    assert broken.adapt(output) == report
    assert broken.adapt(output) == report
    assert (broken.reads, broken.taught) == (whole.reads, whole.taught)


def test_a_run_is_not_resumed_with_anything_changed(tmp_path, output):
    models = Models(tmp_path)
    models.stop_at = 5
    with pytest.raises(KeyboardInterrupt):
        models.adapt(output)
    with pytest.raises(InputError, match="an unfinished run with a different --epochs"):
        models.adapt(output, epochs=5)
    with pytest.raises(InputError, match="different set of rows"):
        models.adapt(output, replace(SPLIT, training=ROWS[:39]))
    with pytest.raises(InputError, match="different starting model"):
        Models(tmp_path, before=3).adapt(output)


def test_a_second_process_is_kept_out(tmp_path, output):
    models = Models(tmp_path)
    models.fine_tune = lambda *_: Models(tmp_path).adapt(output)
    with pytest.raises(InputError, match="Another run is writing"):
        models.adapt(output)


@pytest.mark.parametrize("place", ["start", "start/manifest.json", "start/manifest.json/inside"])
def test_a_users_files_are_left_alone(tmp_path, place):
    models = Models(tmp_path)
    files = {path: path.read_bytes() for path in models.start.path.iterdir()}
    with pytest.raises(InputError) as refusal:
        models.adapt(tmp_path / place)
    assert refusal.value.code == "bad_output"
    assert {path: path.read_bytes() for path in models.start.path.iterdir()} == files


def test_anchors_keep_a_concession_that_the_verdict_alone_would_erase():
    start = [[3.0, 0, -2, -1, -2, 1, 2], [-1, 0, 0.5, 0.5, 2, 1, 2]]
    anchored = anchored_sample(Example("Free buses", "", "con"), reading(start)).lines
    unanchored = [replace(line, side=None, held=None, teacher=None) for line in anchored]

    def trained(lines):
        logits = torch.tensor(start, requires_grad=True)
        for _ in range(60):
            [slope] = torch.autograd.grad(sum(sample_loss(logits, lines, "con").values()), logits)
            logits = logits - slope
        return logits.detach()

    kept, smeared = trained(anchored), trained(unanchored)
    assert kept[0, : Head.HELD].argmax() == Head.PRO
    assert kept[0, Head.HELD] < 0
    assert kept[1, Head.CON] > start[1][Head.CON]
    assert kept[1, Head.HELD] < smeared[1, Head.HELD]
    assert kept[:, Head.QUOTABLE].tolist() == pytest.approx([-2, 2], abs=0.1)


def test_drift_in_quotations_and_commitment_is_measured():
    before = reading([[0, 0, 0, 0, rank, 0, 0] for rank in range(5)])
    after = reading([[0, 0, 0, 50, -rank, 0, 0] for rank in range(5)])
    drift = compare_sentences([before, before], [before, after])
    assert drift == {"quotation_kept": 0.5, "commitment_shift": 0.25}


def shortened(text, limit):
    def encode(texts):
        spans = ([word.span() for word in re.finditer(r"\S+", text)] for text in texts)
        return [Tokens([0] * len(own), own) for own in spans]

    def embed(texts):
        return np.array([[float("bus" in text.lower())] for text in texts])

    models = SimpleNamespace(encode=encode, embed=embed)
    return excerpt("Buses should be free", text, limit, models, models)


def test_an_excerpt_keeps_what_is_like_the_claim_with_its_neighbours():
    filler = "\n\n".join(f"The weather was mild on day {n}." for n in range(50))
    ending = "Some want free buses. They are wrong."
    text = f"Bus fares rose.\n\n{filler}\n\n{ending}"
    assert shortened(text, 15) == f"Bus fares rose.\n\n{ending}"
    assert shortened(text, 1_000) is text


def test_an_endless_sentence_is_cut():
    assert 0 < len(shortened("bus " * 500, 20).split()) < 20
