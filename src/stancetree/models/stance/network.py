"""The window encoder: DeBERTa, adapters, and the heads that question each sentence."""

import json
from collections.abc import Sequence

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional as F

from stancetree.models.catalog import DEBERTA
from stancetree.models.stance.deberta import Deberta, Group, Shape
from stancetree.models.stance.folder import StanceFolder
from stancetree.models.stance.heads import Head
from stancetree.models.stance.lora import add_adapters
from stancetree.models.stance.windows import Window
from stancetree.runtime import hub
from stancetree.runtime.hub import BaseModel
from stancetree.runtime.torch_weights import load_trainable

RANK = 32
_NLI_LABELS = ("entailment", "neutral", "contradiction")


class WindowEncoder(nn.Module):
    """Gives each marked sentence seven logits, in the order of `Head`.

    The first three start from the checkpoint's own classifier, whose entailment, neutral and
    contradiction become pro, none and con.
    """

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.deberta = Deberta(shape)
        self.pooler = Group(dense=nn.Linear(shape.hidden, shape.hidden))
        self.classifier = nn.Linear(shape.hidden, 3)
        # In the checkpoint every mark sums up the whole window, and is slow to unlearn that. So
        # the heads also see the mean of the sentence's own tokens, in two layers.
        self._pooled = (2 * shape.layers // 3 - 1, shape.layers - 2)
        width = (1 + len(self._pooled)) * shape.hidden
        self.questions = nn.Sequential(nn.Linear(width, 256), nn.GELU(), nn.Linear(256, len(Head)))

    def forward(self, tokens: Tensor, marks: Tensor, ends: Tensor) -> Tensor:
        """Score one window. This is the graph that is exported."""
        return self._answer([tokens], marks, ends)

    def score(self, windows: Sequence[Window]) -> Tensor:
        """Score many windows in one pass, giving a row for each mark, in order."""
        spans, offset = [], 0
        for window in windows:
            spans.append(torch.tensor([window.marks, window.ends]) + offset)
            offset += len(window.tokens)
        return self._answer([torch.tensor(w.tokens) for w in windows], *torch.cat(spans, dim=1))

    def _answer(self, windows: list[Tensor], marks: Tensor, ends: Tensor) -> Tensor:
        states = self.deberta(windows, marks)
        place = torch.ones_like(torch.cat(windows)).cumsum(0) - 1
        inside = ((place >= marks[:, None]) & (place < ends[:, None])).float()
        means = [inside / inside.sum(1, keepdim=True) @ states[layer] for layer in self._pooled]
        answers = self.questions(torch.cat([states[-1], *means], dim=1))
        voiced = self.classifier(F.gelu(self.pooler.dense(states[-1]))) + answers[:, : Head.HELD]
        return torch.cat([voiced, answers[:, Head.HELD :]], dim=1).float()

    def adapt(self) -> None:
        """Freeze the encoder and give it adapters, leaving those and the heads to be trained."""
        for part in (self.deberta, self.pooler):
            part.requires_grad_(False)
        # No gradient flows through the lowest quarter, which saves a seventh of each step.
        frozen = len(self.deberta.layers) // 4
        for depth, layer in enumerate((*self.deberta.layers, self.pooler)):
            add_adapters(layer, RANK if depth >= frozen else 0)


def pretrained_encoder(base: BaseModel = DEBERTA) -> WindowEncoder:
    """Return the base checkpoint, with fresh heads and no adapters."""
    config = json.loads(hub.checkpoint_file(base, "config.json").read_bytes())
    rows = [config["label2id"][label] for label in _NLI_LABELS]
    network = WindowEncoder(Shape.from_config(config))
    # The word table is half of all the weights and is only looked up, so it stays as it was saved.
    network.deberta.embeddings.word_embeddings.half()
    checkpoint = load_file(hub.checkpoint_file(base, "model.safetensors"))
    for name in ("classifier.weight", "classifier.bias"):
        checkpoint[name] = checkpoint[name][rows]
    checkpoint |= network.questions.state_dict(prefix="questions.")
    network.load_state_dict({name: checkpoint[name] for name in network.state_dict()})
    return network


def trained_encoder(folder: StanceFolder) -> WindowEncoder:
    """Return a model folder's network, ready to run or to be trained further."""
    network = pretrained_encoder(folder.base)
    network.adapt()
    load_trainable(network, load_file(folder.adapter), folder.adapter)
    return network
