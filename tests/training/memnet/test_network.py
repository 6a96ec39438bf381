import random
from dataclasses import replace

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from stancetree.evaluation.examples import Example
from stancetree.methods.memnet.method import MemnetMethod
from stancetree.models.memnet.folder import MemnetFolder
from stancetree.training.memnet.encoders import UNITS, Encoder
from stancetree.training.memnet.loop import predict
from stancetree.training.memnet.network import Head, MemoryNetwork
from stancetree.training.memnet.pairs import Pairs
from stancetree.training.memnet.saving import save_model

UNEVEN = [
    Example("Town1 buys boats", "Town1 buys 100 boats, says the mayor.\n\nIt rained.", "pro"),
    Example("Boats", "Boats.", "con"),
    Example("It rained?", "\n\n".join("We left " * n + "it rained." for n in range(12)), "neutral"),
    Example("The mayor left " * 9, "Unknown wording here. It rained. We left. Hoax!", "pro"),
    Example("—", "…", "unrelated"),
]


@settings(max_examples=20)
@given(length=st.integers(1, 12), padding=st.integers(1, 9))
def test_padding_does_not_change_an_encoding(length, padding):
    torch.manual_seed(length)
    encoder, lengths = Encoder(4), torch.tensor([length])
    noisy = torch.randn(1, max(length, 5) + padding, 4) * 10
    tight = noisy[:, : max(length, 5)].clone()
    tight[:, length:] = 0
    torch.testing.assert_close(
        encoder(noisy, lengths)[0], encoder(tight, lengths)[0], atol=1e-4, rtol=1e-4
    )


@pytest.mark.parametrize("variant", ["plain", "dot", "tf"])
def test_absent_paragraphs_do_not_change_the_logits(variant):
    torch.manual_seed(0)
    head = Head(variant, 0).eval()
    claim, paragraphs = torch.randn(8, 2, UNITS), torch.randn(8, 9, 2, UNITS)
    tfidf, bags = torch.rand(8, 9), torch.rand(8, 1)
    present = (torch.arange(9) < 2).expand(8, -1)
    padded = head(claim, paragraphs, present, tfidf, bags)[0]
    tight = head(claim, paragraphs[:, :2], present[:, :2], tfidf[:, :2], bags)[0]
    torch.testing.assert_close(padded, tight)


def test_similarities_follow_the_papers_equations():
    torch.manual_seed(0)
    head = Head("plain", 0).eval().requires_grad_(False)
    lstm_matrix, cnn_matrix = head.lstm_match.weight.normal_().T, head.cnn_match.weight.normal_().T
    claim, paragraphs, tfidf = torch.randn(2, UNITS), torch.randn(3, 2, UNITS), torch.rand(3)
    present = torch.ones(1, 3, dtype=torch.bool)
    _, p_lstm, p_cnn, _ = head(
        claim[None], paragraphs[None], present, tfidf[None], torch.ones(1, 1)
    )

    by_lstm = torch.stack(
        [claim[0] @ lstm_matrix @ (m * t) for (m, _), t in zip(paragraphs, tfidf, strict=True)]
    )
    by_cnn = torch.stack(
        [claim[1] @ cnn_matrix @ (c * p) for (_, c), p in zip(paragraphs, by_lstm, strict=True)]
    )
    for found, expected in ((p_lstm[0], by_lstm), (p_cnn[0], by_cnn)):
        assert torch.cosine_similarity(found, expected, dim=0) == pytest.approx(1)  # up to a gain


@pytest.mark.parametrize(("variant", "heeds"), [("plain", False), ("dot", False), ("tf", True)])
def test_only_tf_heeds_the_whole_article(variant, heeds):
    head = Head(variant, 0).eval()
    read = (
        torch.ones(1, 2, UNITS),
        torch.ones(1, 1, 2, UNITS),
        torch.ones(1, 1).bool(),
        torch.ones(1, 1),
    )
    low, high = (head(*read, torch.tensor([[cosine]]))[0] for cosine in (0.0, 1.0))
    assert torch.equal(low, high) != heeds


@pytest.mark.parametrize("variant", ["plain", "dot", "tf"])
def test_the_saved_graphs_match_a_padded_torch_batch(variant, dataset, tmp_path):
    torch.manual_seed(0)
    lexicon = dataset.lexicon if variant == "tf" else replace(dataset.lexicon, bag=[])
    network = MemoryNetwork(variant, width=8, bag_size=len(lexicon.bag))
    network.head.classifier.output.weight.data *= 10  # so that probabilities are far from even
    network.half().float()
    save_model(network, MemnetFolder(tmp_path, "test", variant, lexicon, dataset.vectors))

    expected = predict(network, Pairs(UNEVEN, lexicon, dataset.vectors)).softmax(1)
    method = MemnetMethod(tmp_path)
    found = [method.read(example.claim, example.text)[1].probabilities for example in UNEVEN]
    np.testing.assert_allclose(found, expected, atol=1e-4)


def test_an_epoch_draws_as_many_of_each_class(dataset):
    pairs = dataset.training
    rows = pairs.balanced(400, random.Random(0))
    assert pairs.labels[rows].bincount().tolist() == [100] * 4
    assert set((pairs.labels == 1).nonzero().flatten().tolist()) <= set(rows)
    batched = [row for batch in pairs.batches(rows, articles=5) for row in batch.rows.tolist()]
    assert sorted(batched) == sorted(rows)


def test_a_batch_follows_the_network_to_another_device(dataset):
    """Torch refuses to mix `meta` with the CPU, as it does a GPU."""
    sizes = {"width": dataset.vectors.width, "bag_size": len(dataset.lexicon.bag)}
    network = MemoryNetwork("tf", **sizes).to("meta").eval()
    batch = next(dataset.training.batches([0], articles=1)).beside(network)
    assert network(batch).device.type == batch.labels.device.type == "meta"
