"""The window encoder: DeBERTa, adapters, and the heads that question each sentence."""

from collections.abc import Sequence
from itertools import accumulate

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional as F

from stancetree.models import hub
from stancetree.models.catalog import DEBERTA
from stancetree.models.windows import Window
from stancetree.training.stance.deberta import Deberta, Group, Shape
from stancetree.training.stance.lora import add_adapters

RANK = 32
# No gradient flows through the lowest layers, which saves a seventh of each step.
FROZEN_LAYERS = 3


class WindowEncoder(nn.Module):
    """Gives each marked sentence seven logits, in the order of `models.stance_encoder.Head`.

    The first three come from the checkpoint's own classifier, whose entailment, neutral and
    contradiction become pro, none and con.
    """

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.deberta = Deberta(shape)
        self.pooler = Group(dense=nn.Linear(shape.hidden, shape.hidden))
        self.classifier = nn.Linear(shape.hidden, 3)
        self.questions = nn.Sequential(nn.Linear(shape.hidden, 256), nn.GELU(), nn.Linear(256, 4))

    def forward(self, tokens: Tensor, marks: Tensor) -> Tensor:
        """Score one window. This is the graph that is exported."""
        return self._answer(self.deberta([tokens], marks))

    def score(self, windows: Sequence[Window]) -> Tensor:
        """Score many windows in one pass, giving a row for each mark, in order."""
        starts = accumulate((len(window.tokens) for window in windows), initial=0)
        marks = [start + at for window, start in zip(windows, starts) for at in window.marks]  # noqa: B905
        tokens = [torch.tensor(window.tokens) for window in windows]
        return self._answer(self.deberta(tokens, torch.tensor(marks)))

    def _answer(self, states: Tensor) -> Tensor:
        voiced = self.classifier(F.gelu(self.pooler.dense(states)))
        return torch.cat([voiced, self.questions(states)], dim=1).float()

    def adapt(self) -> None:
        """Freeze the encoder and give it adapters, leaving those and the heads to be trained."""
        for part in (self.deberta, self.pooler):
            part.requires_grad_(False)
        for adapted in (*self.deberta.layers[FROZEN_LAYERS:], self.pooler):
            add_adapters(adapted, RANK)


def pretrained_encoder() -> WindowEncoder:
    """Return the base checkpoint, with fresh heads and no adapters."""
    network = WindowEncoder(Shape())
    # The word table is half of all the weights and is only looked up, so it stays as it was saved.
    network.deberta.embeddings.word_embeddings.half()
    checkpoint = load_file(hub.checkpoint_file(DEBERTA, "model.safetensors"))
    network.load_state_dict(checkpoint, strict=False)
    return network
