"""The relevance encoder in torch, whole or with only some of its layers."""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor, nn
from transformers import AutoModel

from stancetree.models.catalog import MINILM
from stancetree.training.export import export_graph


class TokenStates(nn.Module):
    """BERT without its pooler, under the checkpoint's own parameter names.

    The embeddings are frozen, so that the checkpoint's own can stand in for them.
    """

    def __init__(self, layers: Sequence[int] | None = None) -> None:
        super().__init__()
        bert = AutoModel.from_pretrained(
            MINILM.repository, revision=MINILM.revision, attn_implementation="eager"
        )
        self.embeddings, self.encoder = bert.embeddings.requires_grad_(False), bert.encoder
        if layers is not None:
            self.encoder.layer = nn.ModuleList(self.encoder.layer[depth] for depth in layers)
        self.eval()

    def forward(self, tokens: Tensor, mask: Tensor) -> Tensor:
        states = self.embeddings(
            input_ids=tokens,
            token_type_ids=torch.zeros_like(tokens),
            position_ids=torch.ones_like(tokens).cumsum(1) - 1,
        )
        padding = (mask[:, None, None, :].float() - 1) * 1e9
        hidden: Tensor = self.encoder(states, attention_mask=padding).last_hidden_state
        return hidden

    def export(self, graph: Path) -> None:
        example = torch.ones(2, 5, dtype=torch.long)
        export_graph(
            self,
            graph,
            inputs={"tokens": example, "mask": example.clone()},
            outputs=["states"],
            dynamic_axes={name: {0: "texts", 1: "length"} for name in ("tokens", "mask", "states")},
        )
