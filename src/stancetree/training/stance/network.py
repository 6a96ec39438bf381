"""The window encoder: DeBERTa, adapters, and the heads that question each sentence."""

from collections.abc import Sequence

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional as F

from stancetree.models import hub
from stancetree.models.catalog import DEBERTA, DEBERTA_SMALL, BaseModel
from stancetree.models.stance_encoder import Head
from stancetree.models.stance_folder import StanceFolder
from stancetree.models.windows import Window
from stancetree.training.stance.deberta import Deberta, Group, Shape
from stancetree.training.stance.lora import add_adapters

RANK = 32
# Each checkpoint's shape, and its classifier's rows for entailment, neutral and contradiction.
_CHECKPOINTS = {DEBERTA: (Shape(), [0, 1, 2]), DEBERTA_SMALL: (Shape(layers=6), [1, 2, 0])}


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
    shape, rows = _CHECKPOINTS[base]
    network = WindowEncoder(shape)
    # The word table is half of all the weights and is only looked up, so it stays as it was saved.
    network.deberta.embeddings.word_embeddings.half()
    checkpoint = load_file(hub.checkpoint_file(base, "model.safetensors"))
    for name in ("classifier.weight", "classifier.bias"):
        checkpoint[name] = checkpoint[name][rows]
    network.load_state_dict(checkpoint, strict=False)
    return network


def trained_encoder(folder: StanceFolder) -> WindowEncoder:
    """Return a model folder's network, ready to run or to be trained further."""
    network = pretrained_encoder(folder.base)
    network.adapt()
    network.load_state_dict(load_file(folder.adapter), strict=False)
    return network
