"""Write the relevance encoder's graph, which holds no weights, into the package."""

import torch
from torch import Tensor, nn
from transformers import AutoModel

from stancetree.models.catalog import MINILM
from stancetree.models.relevance import GRAPH
from stancetree.training.export import export_graph


class TokenStates(nn.Module):
    """BERT without its pooler, under the checkpoint's own parameter names."""

    def __init__(self) -> None:
        super().__init__()
        bert = AutoModel.from_pretrained(
            MINILM.repository, revision=MINILM.revision, attn_implementation="eager"
        )
        self.embeddings, self.encoder = bert.embeddings, bert.encoder

    def forward(self, tokens: Tensor, mask: Tensor) -> Tensor:
        states = self.embeddings(
            input_ids=tokens,
            token_type_ids=torch.zeros_like(tokens),
            position_ids=torch.ones_like(tokens).cumsum(1) - 1,
        )
        padding = (mask[:, None, None, :].float() - 1) * 1e9
        return self.encoder(states, attention_mask=padding).last_hidden_state


if __name__ == "__main__":
    example = torch.ones(2, 5, dtype=torch.long)
    export_graph(
        TokenStates(),
        GRAPH,
        inputs={"tokens": example, "mask": example.clone()},
        outputs=["states"],
        dynamic_axes={name: {0: "texts", 1: "length"} for name in ("tokens", "mask", "states")},
    )
