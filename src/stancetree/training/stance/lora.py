"""Low-rank adapters (Hu et al., 2022) on frozen linear layers."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F


class AdaptedLinear(nn.Module):
    """A frozen linear layer whose weight is in effect `weight + lora_up @ lora_down`."""

    def __init__(self, base: nn.Linear, rank: int) -> None:
        super().__init__()
        self.weight, self.bias = base.weight, base.bias
        self.lora_down = nn.Parameter(torch.randn(rank, base.in_features) * base.in_features**-0.5)
        self.lora_up = nn.Parameter(torch.zeros(base.out_features, rank))

    def forward(self, inputs: Tensor) -> Tensor:
        frozen = F.linear(inputs, self.weight, self.bias)
        return torch.addmm(frozen, F.linear(inputs, self.lora_down), self.lora_up.t())


def add_adapters(module: nn.Module, rank: int) -> None:
    """Adapt every linear layer inside `module`, in place."""
    for parent in list(module.modules()):
        for name, child in parent.named_children():
            if isinstance(child, nn.Linear):
                setattr(parent, name, AdaptedLinear(child, rank))
