"""Low-rank adapters (Hu et al., 2022) on frozen linear layers."""

from collections.abc import Callable

import torch
from torch import Tensor, nn
from torch.nn import functional as F


class FrozenLinear(nn.Module):
    """A linear layer that is not trained, so that a faster `product` can stand in for it."""

    def __init__(self, base: nn.Linear) -> None:
        super().__init__()
        self.weight, self.bias = base.weight, base.bias
        self.product: Callable[[Tensor], Tensor] | None = None

    def forward(self, inputs: Tensor) -> Tensor:
        return self.product(inputs) if self.product else F.linear(inputs, self.weight, self.bias)


class AdaptedLinear(FrozenLinear):
    """A frozen linear layer whose weight is in effect `weight + lora_up @ lora_down`."""

    def __init__(self, base: nn.Linear, rank: int) -> None:
        super().__init__(base)
        self.lora_down = nn.Parameter(torch.randn(rank, base.in_features) * base.in_features**-0.5)
        self.lora_up = nn.Parameter(torch.zeros(base.out_features, rank))

    def forward(self, inputs: Tensor) -> Tensor:
        frozen, low = super().forward(inputs), F.linear(inputs, self.lora_down)
        return frozen.addmm_(low, self.lora_up.t().to(low.dtype))


def add_adapters(module: nn.Module, rank: int) -> None:
    """Adapt every linear layer inside `module`, in place. At rank 0 they are only frozen."""
    for parent in list(module.modules()):
        for name, child in parent.named_children():
            if isinstance(child, nn.Linear):
                setattr(parent, name, AdaptedLinear(child, rank) if rank else FrozenLinear(child))
