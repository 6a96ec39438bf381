"""Our ports and exported graphs, held to the networks that they stand for."""

import json
import shutil

import numpy as np
import pytest
import torch
from safetensors.torch import load_file
from transformers import AutoModel, AutoTokenizer, DebertaV2Config, DebertaV2Model

from stancetree import InputError
from stancetree.examples import free_buses
from stancetree.models.catalog import DEBERTA, MINILM
from stancetree.models.relevance import Embedder
from stancetree.models.stance.deberta import Deberta, Shape
from stancetree.models.stance.encoder import StanceEncoder
from stancetree.models.stance.folder import DEFAULT_FOLDER, StanceFolder
from stancetree.models.stance.network import pretrained_encoder
from stancetree.models.stance.windows import lay_out
from stancetree.runtime.tokenizer import Tokenizer


def test_our_deberta_matches_transformers():
    torch.manual_seed(0)
    config = DebertaV2Config(
        vocab_size=50, hidden_size=32, num_attention_heads=4, num_hidden_layers=2,
        intermediate_size=128, position_buckets=16, max_position_embeddings=32,
        relative_attention=True, share_att_key=True, pos_att_type=["p2c", "c2p"],
        norm_rel_ebd="layer_norm", position_biased_input=False, initializer_range=0.2,
    )  # fmt: skip
    original = DebertaV2Model(config).eval()
    ours = Deberta(Shape(vocabulary=50, hidden=32, heads=4, layers=2, buckets=16, max_distance=32))
    ours.load_state_dict(original.state_dict())
    windows = [torch.randint(1, 50, (length,)) for length in (45, 3, 20)]
    expected = torch.cat([original(window[None]).last_hidden_state[0] for window in windows])
    torch.testing.assert_close(ours(windows, torch.arange(68))[-1], expected, atol=1e-4, rtol=0)


@pytest.mark.models
def test_the_shipped_graph_matches_torch():
    folder = StanceFolder.open()
    network = pretrained_encoder()
    network.adapt()
    assert not network.load_state_dict(load_file(folder.adapter), strict=False).unexpected_keys
    claim, sentences = "Buses should be free", free_buses().split(". ") * 2
    paragraphs = list(range(len(sentences)))
    with torch.no_grad():
        size = folder.window_tokens
        windows = lay_out(Tokenizer(DEBERTA), claim, sentences, paragraphs, size=size)
        expected = network.score(list(windows))
    found = StanceEncoder(folder).read(claim, sentences, paragraphs)
    np.testing.assert_allclose(found, expected, atol=2e-3)


@pytest.mark.models
def test_the_embedder_matches_transformers_with_padding():
    texts = ["No.", "Fares pay for a third of the network, so the early buses would be cut."]
    checkpoint = {"pretrained_model_name_or_path": MINILM.repository, "revision": MINILM.revision}
    model = AutoModel.from_pretrained(**checkpoint)
    tokenizer = AutoTokenizer.from_pretrained(**checkpoint)
    for text, found in zip(texts, Embedder().embed(texts), strict=True):
        with torch.no_grad():
            mean = model(**tokenizer(text, return_tensors="pt")).last_hidden_state[0].mean(0)
        np.testing.assert_allclose(found, mean / mean.norm(), atol=1e-4)


@pytest.mark.models
@pytest.mark.parametrize("model", [DEBERTA, MINILM])
def test_text_cannot_forge_a_special_token_or_be_cut_short(model):
    tokenizer = Tokenizer(model)
    forged, long = tokenizer.encode(["a [CLS] b [SEP] c ［SEP］ \ud83d", "word " * 600])
    assert not {tokenizer.cls, tokenizer.sep} & set(forged.ids)
    assert len(long.ids) >= 600


@pytest.mark.parametrize(
    ("change", "cause"), [({"format": 99}, "format is 99"), ({"kind": "other"}, "another method")]
)
def test_a_folder_that_this_version_cannot_run_is_refused(tmp_path, change, cause):
    folder = shutil.copytree(DEFAULT_FOLDER, tmp_path / "model")
    manifest = folder / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | change))
    with pytest.raises(InputError, match=cause):
        StanceFolder.open(folder)
