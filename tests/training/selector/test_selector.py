import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from safetensors.numpy import save_file
from safetensors.torch import load_file

from stancetree.models.relevance import WIDTH, EncodedText
from stancetree.models.selector.features import Candidates, directions, selector_features
from stancetree.models.selector.model import CLAIM_FINDER, WEIGHTS, Selector
from stancetree.training.selector.loop import Lesson, train_selector
from stancetree.training.selector.network import SelectorNetwork


def noise(chance, rows):
    values = chance.standard_normal((rows, WIDTH), np.float32)
    return values / np.linalg.norm(values, axis=1, keepdims=True)


def features_of(chance, sentences, claim_tokens, echo=None):
    """Only the sentence `echo` has the claim's tokens, and its vector does not show it."""
    claim = EncodedText(noise(chance, 1)[0], noise(chance, claim_tokens), [])
    tokens = [claim.states if row == echo else noise(chance, row % 4) for row in range(sentences)]
    candidates = Candidates(
        ["Fares went up again."] * sentences,
        list(range(sentences)),
        noise(chance, sentences),
        list(map(directions, tokens)),
        [0.0] * sentences,
        0.0,
    )
    return selector_features("Buses should be free", claim, candidates)


@pytest.mark.parametrize("weights", [WEIGHTS, CLAIM_FINDER])
@given(st.integers(1, 12), st.integers(0, 6), st.integers(0, 2**32 - 1))
def test_numpy_gives_what_torch_does(weights, sentences, claim_tokens, seed):
    features = features_of(np.random.default_rng(seed), sentences, claim_tokens)
    network = SelectorNetwork(features.rows.shape[1]).eval()
    network.load_state_dict(load_file(weights))
    with torch.no_grad():
        expected = network(features).sigmoid().numpy()
    assert Selector(weights).score(features) == pytest.approx(expected, abs=1e-4)


@given(st.integers(0, 2**32 - 1), st.floats(0.1, 50))
def test_directions_keep_cosines(seed, scale):
    states = noise(np.random.default_rng(seed), 8)
    shrunk = directions(scale * states).astype(float)
    shrunk /= np.linalg.norm(shrunk, axis=1, keepdims=True)
    assert shrunk @ shrunk.T == pytest.approx(states @ states.T, abs=0.01)


def test_training_learns_to_find_the_claims_words(tmp_path):
    chance = np.random.default_rng(0)
    lessons = []
    for echo in chance.integers(8, size=340):
        marks = np.zeros((8, 3), bool)
        marks[echo, 0] = True
        lessons.append(Lesson(features_of(chance, 8, 3, echo), marks, takes_a_side=True))
    save_file(train_selector(lessons[20:], epochs=2), path := tmp_path / "selector.safetensors")
    selector = Selector(path)
    assert all(own.marks[selector.score(own.features)[:, 0].argmax(), 0] for own in lessons[:20])
