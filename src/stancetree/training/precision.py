"""The arithmetic in which the small networks train."""

import torch


def mixed_precision() -> torch.autocast:
    """Use bf16 only on a processor that has it, since emulating it is slower than fp32."""
    return torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported())
