"""A checkpoint's tensors by name, with an adapter's own tensors and low-rank changes applied."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.numpy import load_file

from stancetree.runtime.session import Floats


class MergedWeights:
    """Reads each of the checkpoint's tensors only when it is asked for."""

    def __init__(self, checkpoint: Path, adapter: Path | None) -> None:
        self._base = safe_open(checkpoint, "numpy")
        self._trained = load_file(adapter) if adapter else {}
        self.names = {*self._base.keys(), *self._trained}

    def __getitem__(self, name: str) -> NDArray[Any]:
        value = self._trained[name] if name in self._trained else self._base.get_tensor(name)
        layer = name.removesuffix(".weight")
        if f"{layer}.lora_up" not in self._trained:
            return value
        up, down = (self.floats(f"{layer}.lora_{part}") for part in ("up", "down"))
        return np.asarray(value + up @ down)

    def floats(self, name: str) -> Floats:
        return self[name].astype(np.float32, copy=False)
