"""Muon (Jordan et al., 2024), which moves each matrix as far in every direction of its gradient.

Torch's own works in bf16, which most processors only emulate, and takes no vectors.
"""

from collections.abc import Iterable

import torch
from torch import Tensor

from stancetree.runtime.threads import spread, thread_count

_MOMENTUM = 0.9
_SIZE = 0.2  # the root mean square of a step, as AdamW's usually is, so that its rates suit


class Muon(torch.optim.Optimizer):
    def __init__(self, parameters: Iterable[Tensor]) -> None:
        super().__init__(parameters, {})

    def descend(self, gradients: Iterable[Tensor], rate: float) -> None:
        def move(pair: tuple[Tensor, Tensor]) -> None:
            parameter, gradient = pair
            momentum = self.state[parameter].setdefault("momentum", torch.zeros_like(gradient))
            ahead = gradient.lerp(momentum.lerp_(gradient, 1 - _MOMENTUM), _MOMENTUM)
            step = orthogonalised(ahead) if ahead.ndim == 2 else ahead
            parameter.data -= rate * _SIZE * step / (step.square().mean().sqrt() + 1e-8)

        pairs = zip(self.param_groups[0]["params"], gradients, strict=True)
        list(spread(move, pairs, thread_count()))


def orthogonalised(matrix: Tensor) -> Tensor:
    """Bring the singular values near to 1, by Newton and Schulz's iteration."""
    if len(matrix) > matrix.shape[1]:
        return orthogonalised(matrix.T).T
    matrix = matrix / (matrix.norm() + 1e-12)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = matrix.addmm(
            gram.addmm(gram, gram, beta=-4.775, alpha=2.0315), matrix, beta=3.4445
        )
    return matrix
