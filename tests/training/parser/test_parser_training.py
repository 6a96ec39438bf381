import json

import numpy as np
import pytest
import torch
from safetensors.torch import load_file
from tiny_gum import write_gum

from stancetree.discourse.relations import LABELS
from stancetree.evaluation.parser.gum import read_gum
from stancetree.models.catalog import MINILM
from stancetree.models.parser.model import FOLDER, GRAPHS, WEIGHTS, DiscourseModel
from stancetree.models.relevance import Embedder
from stancetree.runtime.assembly import assemble
from stancetree.runtime.session import Session
from stancetree.training.parser.examples import make_example, syntax_classes
from stancetree.training.parser.export import FORMAT, export_parser, parts
from stancetree.training.parser.loop import Settings, train_parser
from stancetree.training.parser.network import ParserNetwork

pytestmark = pytest.mark.models


@pytest.fixture(scope="module")
def network():
    shipped = ParserNetwork().eval()
    shipped.load_state_dict(load_file(FOLDER / WEIGHTS))
    return shipped


@pytest.mark.parametrize("name", GRAPHS)
def test_shipped_graphs_match_the_torch_network(network, name):
    torch.manual_seed(0)
    session = Session(assemble(FOLDER / f"{name}.onnx", MINILM, FOLDER / WEIGHTS))
    for size in (2, 40):
        part = parts(network, size)[name]
        with torch.no_grad():
            expected = part.run(*part.inputs.values())
        expected = expected if isinstance(expected, tuple) else [expected]
        found = session.run(**{slot: value.numpy() for slot, value in part.inputs.items()})
        for ours, theirs in zip(found, expected, strict=True):
            np.testing.assert_allclose(ours, theirs, atol=1e-3)


def test_shipped_weights_were_trained_for_these_labels_and_this_encoder():
    manifest = json.loads((FOLDER / "manifest.json").read_bytes())
    assert (manifest["format"], manifest["base"]) == (FORMAT, MINILM.identity())
    assert [tuple(label.split()) for label in manifest["labels"]] == list(LABELS)


def test_a_trained_and_exported_parser_has_learnt_its_document(tmp_path, monkeypatch):
    monkeypatch.setattr("stancetree.runtime.hub.assets_folder", lambda: tmp_path / "cache")
    [document] = read_gum(write_gum(tmp_path), "test")
    embedder, gold = Embedder(), document.gold
    example = make_example(document, embedder, syntax_classes([document]))
    export_parser(train_parser([example], Settings(epochs=30, average_decay=0)), tmp_path)
    encoded = embedder.encode(gold.texts("sentence"))
    assert DiscourseModel(tmp_path).parse(gold.text, gold.sentences, encoded) == gold
