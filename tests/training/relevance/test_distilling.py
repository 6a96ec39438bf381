import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from safetensors.torch import load_file

from stancetree.models.catalog import MINILM
from stancetree.models.relevance import DISTILLED_GRAPH, DISTILLED_WEIGHTS, FOLDER, Embedder
from stancetree.runtime.tokenizer import Tokenizer
from stancetree.runtime.torch_weights import load_trainable
from stancetree.training.relevance import loop
from stancetree.training.relevance.muon import orthogonalised
from stancetree.training.relevance.network import TokenStates

TEXTS = [
    "No.",
    "Fares pay for a third of the network, so the early buses would be cut.",
    "The mayor said that she would veto the budget.",
]


def lessons_from(embedder):
    tokenizer = Tokenizer(MINILM)
    ids = ([tokenizer.cls, *own.ids, tokenizer.sep] for own in tokenizer.encode(TEXTS))
    return list(map(loop.Lesson, ids, embedder.encode(TEXTS)))


@pytest.fixture(scope="module")
def lessons():
    return lessons_from(Embedder())


def measured(network, lessons):
    with torch.no_grad():
        return [float(own) for own in loop.closeness(network, lessons)]


@given(st.integers(1, 8), st.integers(1, 8), st.integers(0, 2**32 - 1))
def test_a_step_keeps_the_gradients_directions_and_evens_their_sizes(rows, columns, seed):
    chance = np.random.default_rng(seed)
    left, _, right = np.linalg.svd(chance.standard_normal((rows, columns)), full_matrices=False)
    sizes = chance.uniform(1, 30, len(right))
    step = orthogonalised(torch.tensor(left * sizes @ right)).numpy()
    evened = np.diag(left.T @ step @ right.T)
    np.testing.assert_allclose(step, left * evened @ right, atol=1e-6)
    assert 0.65 < evened.min() <= evened.max() < 1.25


@pytest.mark.models
def test_the_whole_encoder_has_nothing_to_learn_from_itself(lessons):
    assert measured(TokenStates(), lessons) == pytest.approx([0, 1], abs=1e-5)


@pytest.mark.models
def test_the_shipped_layers_run_as_in_torch_and_are_near_the_whole_encoder(lessons):
    network = TokenStates((0, 5))
    load_trainable(network, load_file(FOLDER / DISTILLED_WEIGHTS), FOLDER)
    assert measured(network, lessons_from(Embedder("fp32", FOLDER))) == pytest.approx(
        [0, 1], abs=1e-5
    )
    assert measured(network, lessons)[1] > 0.9


@pytest.mark.models
def test_a_stopped_run_ends_as_an_unbroken_one_and_its_folder_runs(lessons, tmp_path, monkeypatch):
    def train(name, draw=lambda _: lessons):
        network = TokenStates((0,))
        loop.distil(network, draw, steps=6, checkpoint=tmp_path / name)
        return network

    monkeypatch.setattr(loop, "_STEPS_A_CHECKPOINT", 3)
    with pytest.raises(IndexError):
        train("stopped", (4 * [lessons]).__getitem__)
    resumed = train("stopped", dict.fromkeys([3, 4, 5], lessons).__getitem__)
    error, cosine = measured(resumed, lessons)
    assert [error, cosine] == pytest.approx(measured(train("unbroken"), lessons), abs=1e-5)
    error_before, cosine_before = measured(TokenStates((0,)), lessons)
    assert (error < error_before, cosine > cosine_before) == (True, True)

    loop.write_distilled(resumed, tmp_path / DISTILLED_GRAPH, tmp_path / DISTILLED_WEIGHTS)
    assert measured(resumed, lessons_from(Embedder("int8", tmp_path)))[1] > 0.995
