"""The trained window encoder on torch, which is how it reaches a GPU."""

from collections.abc import Iterator, Sequence

import torch

from stancetree.errors import InputError
from stancetree.models.stance.folder import StanceFolder
from stancetree.models.stance.network import trained_encoder
from stancetree.models.stance.windows import Window
from stancetree.runtime.session import Floats

_WINDOWS_AT_ONCE = 16


class TorchNetwork:
    """Scores an article's windows in batches, in fp32."""

    def __init__(self, folder: StanceFolder, device: str) -> None:
        if device == "cuda" and not torch.cuda.is_available():
            cause = "finds no NVIDIA GPU" if torch.version.cuda else "was built without CUDA"
            raise InputError(
                f"Cannot use the device cuda: this torch ({torch.__version__}) {cause}. Leave the "
                "option out to use the CPU, or see https://pytorch.org/get-started/locally/.",
                "no_gpu",
            )
        self._device = torch.device(device)
        self._network = trained_encoder(folder).to(self._device).eval()

    def identity(self) -> dict[str, str]:
        runtime = f"torch {torch.__version__} on {self._device.type}"
        return {"runtime": runtime, "precision": "fp32"}

    def __call__(self, windows: Sequence[Window]) -> Iterator[Floats]:
        for first in range(0, len(windows), _WINDOWS_AT_ONCE):
            yield from self._score(windows[first : first + _WINDOWS_AT_ONCE])

    @torch.inference_mode()
    def _score(self, windows: Sequence[Window]) -> list[Floats]:
        with self._device:
            logits = self._network.score(windows).cpu()
        return [rows.numpy() for rows in logits.split([len(window.marks) for window in windows])]
