from dataclasses import replace
from itertools import cycle, islice

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from reading_stand_ins import article_of

from stancetree.evidence.masses import Mass, silence_faint
from stancetree.methods.default.reading import Reading
from stancetree.models.catalog import DEBERTA
from stancetree.models.stance.deberta import Shape
from stancetree.models.stance.heads import Head
from stancetree.models.stance.network import WindowEncoder
from stancetree.models.stance.windows import lay_out
from stancetree.runtime.tokenizer import Tokenizer
from stancetree.runtime.torch_weights import trainable
from stancetree.training.stance.loop import Schedule, train
from stancetree.training.stance.loss import sample_loss, sentence_masses
from stancetree.training.stance.samples import Line, Sample

SAMPLE = Sample(
    "Buses should be free",
    (Line("Some want no fares.", 0, "pro", False, 0), Line("They are wrong.", 0, "con", True, 1)),
    "con",
)
SCHEDULE = Schedule(tokens=600, decay_from=400, warm_up=20, peak=1e-2, batch_tokens=10)


def small_network():
    torch.manual_seed(0)
    network = WindowEncoder(Shape(hidden=32, heads=2, layers=5, buckets=16, max_distance=32))
    network.adapt()
    return network


def test_the_opposite_claim_turns_sides_and_nothing_else():
    turned = SAMPLE.reversed_for("Buses should charge fares")
    assert turned.stance == "pro"
    assert [(line.side, line.held) for line in turned.lines] == [("con", False), ("pro", True)]


def test_unknown_labels_teach_nothing():
    terms = sample_loss(torch.ones(2, len(Head)), [Line("a", 0), Line("b", 0)], None)
    assert sum(terms.values()) == 0


@pytest.mark.models
def test_training_learns_and_a_resumed_run_ends_the_same(tmp_path):
    tokenizer = Tokenizer(DEBERTA)
    whole, resumed = small_network(), small_network()
    train(whole, tokenizer, cycle([SAMPLE]), SCHEDULE, tmp_path / "whole")
    train(small_network(), tokenizer, islice(cycle([SAMPLE]), 25), SCHEDULE, tmp_path / "parts")
    train(resumed, tokenizer, cycle([SAMPLE]), SCHEDULE, tmp_path / "parts")
    torch.testing.assert_close(trainable(resumed), trainable(whole))

    windows = lay_out(tokenizer, SAMPLE.claim, [line.text for line in SAMPLE.lines], [0, 0])
    logits = whole.float().score(list(windows))
    assert logits[:, : Head.HELD].argmax(1).tolist() == [Head.PRO, Head.CON]
    assert logits[0, Head.HELD] < 0 < logits[1, Head.HELD]


@pytest.mark.models
def test_an_untaught_term_leaves_its_head_alone(tmp_path):
    network = small_network()
    bias = network.questions[-1].bias
    before = bias.detach().clone()
    sample = replace(SAMPLE, untaught=frozenset({"sided"}))
    train(network, Tokenizer(DEBERTA), [sample] * 3, SCHEDULE, tmp_path / "run")
    moved = (bias.detach() - before).abs()
    assert moved[Head.SIDED] < 0.001 < moved[Head.HELD]  # weight decay moves it a little


@given(st.integers(1, 8), st.integers(0, 2**32 - 1))
def test_training_and_inference_give_a_sentence_the_same_mass(count, seed):
    chance = np.random.default_rng(seed)
    logits = chance.normal(0, 3, (count, len(Head))).astype(np.float32)
    article = article_of(" ".join(f"This is number {number}." for number in range(count)))
    article.attribution.chances[:] = chance.choice([0, 0.3, 0.9, 1], count).tolist()
    reading = Reading(article, np.zeros(count), list(range(count)), logits)
    found = sentence_masses(torch.tensor(logits), reading.attributed)[:, [Head.PRO, Head.CON]]
    expected = silence_faint([Mass(*row) for row in found.tolist()])
    for one, other in zip(reading.masses, expected, strict=True):
        assert one.to_dict() == pytest.approx(other.to_dict(), abs=1e-4)
