"""The int8 graph and the GPU's torch network, held to the network that training defines."""

import numpy as np
import onnx
import pytest
import torch
from safetensors.torch import save_file
from transformers import DebertaV2Config

from stancetree import Detector, InputError, ModelError, extras
from stancetree.examples import free_buses
from stancetree.models import relevance
from stancetree.models.relevance import Embedder
from stancetree.models.stance.deberta import Shape
from stancetree.models.stance.encoder import OnnxNetwork
from stancetree.models.stance.folder import StanceFolder
from stancetree.models.stance.network import WindowEncoder
from stancetree.models.stance.torch_network import TorchNetwork
from stancetree.models.stance.windows import Window
from stancetree.runtime import hub
from stancetree.runtime import session as runtime
from stancetree.runtime.int8.products import rotation
from stancetree.training.stance import packaging

SHAPE = Shape(vocabulary=50, hidden=64, heads=4, layers=3, buckets=16, max_distance=32)
CONFIG = DebertaV2Config(
    vocab_size=50, hidden_size=64, num_attention_heads=4, num_hidden_layers=3,
    intermediate_size=256, position_buckets=16, max_position_embeddings=32,
    relative_attention=True, share_att_key=True, pos_att_type=["p2c", "c2p"],
    norm_rel_ebd="layer_norm", position_biased_input=False,
    id2label={0: "entailment", 1: "neutral", 2: "contradiction"},
    label2id={"entailment": 0, "neutral": 1, "contradiction": 2},
)  # fmt: skip
WINDOWS = [
    Window([i * 7 % 50 for i in range(45)], [0, 9, 30], [9, 30, 41], [0, 1, 2]),
    Window([1, 2, 3], [0], [1], [3]),
]


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    """A small model folder whose layer norms have one huge channel, and its right logits."""
    root = tmp_path_factory.mktemp("tiny")
    torch.manual_seed(0)
    network = WindowEncoder(SHAPE)
    with torch.no_grad():
        for name, value in network.named_parameters():
            if "LayerNorm" in name:
                value += 0.2 * torch.randn_like(value)
                value[5] += 3 * ("layer." in name)
    # The real base is saved in fp16, and torch keeps its word table so.
    network.deberta.embeddings.word_embeddings.half().float()
    save_file(network.state_dict(), root / "model.safetensors")
    CONFIG.save_pretrained(root)
    network.adapt()
    for name, value in network.named_parameters():
        if name.endswith("lora_up"):
            torch.nn.init.normal_(value, std=0.1)
    folder = StanceFolder(root / "model", "tiny", StanceFolder.open().calibration)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(packaging, "pretrained_encoder", lambda _: WindowEncoder(SHAPE))
        packaging.write_folder(network, folder)
    return folder, network.score(WINDOWS).detach().numpy()


@pytest.fixture
def folder(tiny, monkeypatch, tmp_path):
    monkeypatch.setattr(hub, "checkpoint_file", lambda _, name: tiny[0].path.parent / name)
    monkeypatch.setattr(hub, "assets_folder", lambda: tmp_path)
    return tiny[0]


def logits(network):
    return np.concatenate(list(network(WINDOWS)))


@pytest.mark.parametrize("size", [2, 32, 64])
def test_a_rotation_undoes_itself_and_spreads_a_channel_evenly(size):
    np.testing.assert_allclose(rotation(size) @ rotation(size), np.eye(size), atol=1e-6)
    np.testing.assert_allclose(abs(rotation(size)), size**-0.5, rtol=1e-6)


def test_int8_stays_close_to_torch(folder, tiny, tmp_path):
    np.testing.assert_allclose(logits(OnnxNetwork(folder, "int8")), tiny[1], atol=0.01)
    [built] = tmp_path.glob("*/model.onnx")
    kinds = [node.op_type for node in onnx.load(built).graph.node]
    assert kinds.count("MatMulIntegerToFloat") == 4 * SHAPE.layers
    assert "Softmax" not in kinds  # none of the exported attention is left


def test_a_processor_without_vnni_has_its_own_cached_graph_that_is_close_too(
    folder, tiny, monkeypatch, tmp_path
):
    for largest in (127, 64):
        monkeypatch.setattr(runtime, "largest_weight", lambda largest=largest: largest)
        found = logits(OnnxNetwork(folder, "int8"))
    np.testing.assert_allclose(found, tiny[1], atol=0.02)
    assert len(list(tmp_path.glob("*/model.onnx"))) == 2


def test_a_graph_that_does_not_load_is_refused_before_any_article(folder, tmp_path):
    OnnxNetwork(folder, "int8").identity()
    [weights] = tmp_path.glob("*/weights.bin")
    weights.unlink()
    with pytest.raises(ModelError, match="damaged"):
        OnnxNetwork(folder, "int8").identity()


def test_the_number_of_threads_changes_no_logit(folder, monkeypatch):
    found = []
    for threads in "13":
        monkeypatch.setenv("OMP_NUM_THREADS", threads)
        found.append(logits(OnnxNetwork(folder, "int8")))
    np.testing.assert_array_equal(*found)


def test_the_torch_network_matches_onnx_with_padding(folder):
    expected = logits(OnnxNetwork(folder, "fp32"))
    np.testing.assert_allclose(logits(TorchNetwork(folder, "cpu")), expected, atol=1e-5)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"precision": "int4"}, "precision must be int8 or fp32"),
        ({"device": "tpu"}, "device must be cpu or cuda"),
        ({"device": "cuda", "precision": "int8"}, "runs at fp32"),
        ({"device": "cuda"}, "without CUDA|no NVIDIA GPU"),
    ],
)
def test_what_cannot_run_is_refused(options, cause, monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    with pytest.raises(InputError, match=cause):
        Detector(**options)


def test_cuda_without_torch_names_the_extra(run, monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda _: None)
    outcome = run("explain", "Tea", "--text", "Tea is good.", "--device", "cuda")
    assert (outcome.status, "[torch]" in outcome.err) == (2, True)


@pytest.mark.models
@pytest.mark.parametrize("distilled", [None, relevance.FOLDER])
def test_int8_vectors_are_close_to_fp32_and_ignore_their_neighbours(distilled):
    texts = ["No.", "Fares pay for a third of the network, so the early buses would be cut."]
    quantised = Embedder("int8", distilled)
    together = quantised.embed(texts)
    assert (together * Embedder("fp32", distilled).embed(texts)).sum(1).min() > 0.995
    np.testing.assert_allclose(quantised.embed(texts[:1]), together[:1], atol=1e-5)


@pytest.mark.models
def test_both_precisions_agree_on_the_example_and_are_recorded(detector):
    pair = "City buses should be free", free_buses()
    quantised, floats = detector.explain(*pair), Detector(precision="fp32").explain(*pair)
    assert quantised.probabilities == pytest.approx(floats.probabilities, abs=0.05)
    assert (quantised.model["precision"], floats.model["precision"]) == ("int8", "fp32")
