import shutil

import pytest
import torch
from huggingface_hub import constants
from transformers import BertConfig, BertForSequenceClassification, BertTokenizer

from stancetree import InputError
from stancetree.models.catalog import DEBERTA
from stancetree.models.scorers.hugging_face import HubScorer, label_sides
from stancetree.models.scorers.loading import load_scorer

LABELS = "LABEL_0=pro,LABEL_2=con"
WORDS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "buses", "are", "good", "bad"]


@pytest.fixture(scope="module")
def network():
    torch.manual_seed(0)
    sizes = {"hidden_size": 8, "intermediate_size": 8, "max_position_embeddings": 32}
    shape = {"num_hidden_layers": 1, "num_attention_heads": 1, "num_labels": 3}
    config = BertConfig(vocab_size=len(WORDS), initializer_range=0.5, **sizes, **shape)
    return BertForSequenceClassification(config).eval()


@pytest.fixture
def folder(network, tmp_path):
    network.save_pretrained(tmp_path)
    BertTokenizer(vocab={word: i for i, word in enumerate(WORDS)}).save_pretrained(tmp_path)
    return tmp_path


def test_a_score_is_the_plausibility_of_pro_over_that_of_both_sides(network, folder):
    tokens, kinds = torch.tensor([[2, 7, 3, 5, 3]]), torch.tensor([[0, 0, 0, 1, 1]])
    pro, _, con = network(tokens, token_type_ids=kinds).logits.softmax(1)[0].tolist()
    [score] = load_scorer(folder, labels=LABELS).score("buses", ["good"])
    assert score == pytest.approx((1 - con) / (2 - pro - con), abs=1e-5)


def test_neighbours_do_not_move_a_score_and_any_text_is_read(folder):
    scorer = HubScorer(str(folder), labels=LABELS)
    units = ["buses are bad " * 40, "good", "\ud800 bad", *("are " * n for n in range(1, 9))]
    alone = [scorer.score("buses", [unit])[0] for unit in units]
    assert scorer.score("buses", units) == pytest.approx(alone, abs=1e-5)


def test_the_revision_covers_what_the_labels_mean(folder):
    mappings = (LABELS, {"LABEL_0": "con", "LABEL_2": "pro"})
    assert len({HubScorer(str(folder), labels=own).revision for own in mappings}) == 2


@pytest.mark.parametrize(
    ("names", "given", "sides"),
    [
        (["contradiction", "neutral", "entailment"], None, ([2], [0])),
        (["NONE", "AGAINST", "FAVOR"], None, ([2], [1])),
        (["agree", "disagree", "discuss", "unrelated"], None, ([0], [1])),
        (["entailment", "not_entailment"], "not_entailment=con", ([0], [1])),
        (["support", "deny", "for"], {"for": "neutral"}, ([0], [1])),
    ],
)
def test_labels_are_read_or_mapped(names, given, sides):
    assert label_sides(dict(enumerate(names)), given) == sides


@pytest.mark.parametrize("given", [None, "negative", "bad=con", "negative=no", "positive=pro"])
def test_unclear_labels_are_listed_and_never_guessed(given):
    with pytest.raises(InputError, match="negative, positive"):
        label_sides({0: "negative", 1: "positive"}, given)


def test_pickled_weights_are_refused(network, folder):
    (folder / "model.safetensors").unlink()
    torch.save(network.state_dict(), folder / "pytorch_model.bin")
    with pytest.raises(InputError, match="safetensors"):
        HubScorer(str(folder), labels=LABELS)


def test_a_models_own_code_is_never_run(folder):
    (folder / "config.json").write_text(
        '{"model_type": "homemade", "auto_map": {"AutoConfig": "homemade.Config"}}'
    )
    (folder / "homemade.py").write_text(f"open({str(folder / 'ran')!r}, 'w').close()")
    with pytest.raises(InputError, match="no code of its own"):
        HubScorer(str(folder), labels=LABELS)
    assert not (folder / "ran").exists()


def test_an_encoder_without_a_classifier_is_refused(network, folder):
    network.bert.save_pretrained(folder)
    with pytest.raises(InputError, match="no trained classifier"):
        HubScorer(str(folder), labels=LABELS)


def test_a_folder_without_its_tokenizer_is_refused(folder):
    for file in folder.glob("tokenizer*"):
        shutil.move(file, folder / f"old-{file.name}")
    with pytest.raises(InputError, match="tokenizer"):
        HubScorer(str(folder), labels=LABELS)


def test_a_model_that_cannot_be_fetched_is_named(monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    with pytest.raises(InputError, match="Cannot load the scorer nobody/nothing"):
        HubScorer("nobody/nothing")


def test_a_missing_extra_says_how_to_install_it(monkeypatch):
    monkeypatch.setattr("stancetree.extras.find_spec", lambda name: None)
    with pytest.raises(InputError, match=r'pip install "\.\[torch\]"'):
        HubScorer(DEBERTA.repository)


@pytest.mark.models
def test_a_real_nli_model_needs_no_mapping():
    scorer = load_scorer(f"{DEBERTA.repository}@{DEBERTA.revision}")
    pro, con = scorer.score(
        "Buses should be free.", ["Make buses free.", "Buses must not be free."]
    )
    assert pro > 0.8 > 0.2 > con
    assert DEBERTA.revision in scorer.identity["revision"]
