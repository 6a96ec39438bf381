"""The arithmetic in which the networks train."""

import torch


def has_bfloat16(device: str) -> bool:
    """Tell whether bf16 is fast here. Where it is emulated, it is slower than fp32."""
    if device == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return torch.cpu._is_amx_tile_supported() or torch.cpu._is_avx512_bf16_supported()


def mixed_precision(device: str = "cpu") -> torch.autocast:
    return torch.autocast(device, torch.bfloat16, enabled=has_bfloat16(device))
