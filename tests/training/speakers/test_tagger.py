"""The tagger's training, and its exported graph held to torch."""

import numpy as np
import pytest
import torch
from safetensors.torch import load_file

from stancetree.evaluation.attributions import Attribution
from stancetree.models.relevance import Embedder
from stancetree.models.speakers import tagger
from stancetree.text.sentences import split_sentences
from stancetree.training.speakers.examples import marked_examples
from stancetree.training.speakers.loop import train_tagger, untrained_tagger
from stancetree.training.speakers.network import SpeakerNetwork

pytestmark = pytest.mark.models

TEXT = 'The vote is on Monday. Ann Lee said that fares must go. "They hurt the poor." It rained.'


def span(words):
    return TEXT.index(words), TEXT.index(words) + len(words)


CONTENT = [span("that fares must go"), span('"They hurt the poor."')]


def encode(text):
    sentences = split_sentences(text)
    encoded = Embedder().encode([text[own.start : own.end] for own in sentences])
    return list(zip(sentences, encoded, strict=True))


def tags_of(text, encoded):
    tagging = tagger.SpeakerTagger().start(text)
    for sentence, own in encoded:
        tagging.add(sentence, own)
    return tagging.finish()


@pytest.fixture(scope="module")
def encoded():
    return encode(TEXT)


@pytest.fixture(scope="module")
def example(encoded):
    marked = Attribution([span("Ann Lee")], [span("said")], CONTENT)
    [found] = marked_examples(TEXT, encoded, [marked])
    return found


def answers(network, example):
    with torch.no_grad():
        return network.eval()(**example.inputs | {"states": example.inputs["states"].float()})


def test_the_shipped_graph_matches_torch(encoded, example):
    network = SpeakerNetwork()
    network.load_state_dict(load_file(tagger.FOLDER / tagger.WEIGHTS))
    tags = tags_of(TEXT, encoded)
    np.testing.assert_allclose(tags.attributed, answers(network, example)[1].sigmoid(), atol=2e-3)
    assert tags.sources[1:3] == [span("Ann Lee")] * 2


def test_training_learns_whose_words_a_sentence_is(example):
    train_tagger(network := untrained_tagger(), [example], [], epochs=30, drawn=0)
    _, attributed, _ = answers(network, example)
    assert (attributed > 0).tolist() == [False, True, True, False]


def test_a_quotation_finds_its_source_in_the_passage_before(encoded, monkeypatch):
    monkeypatch.setattr(tagger, "_PASSAGE_TOKENS", 12)
    tags = tags_of(TEXT, encoded)
    assert (len(tags.attributed), tags.sources[2]) == (4, span("Ann Lee"))
    assert tags.cited.count(span("Ann Lee")) == 1
