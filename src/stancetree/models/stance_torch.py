"""The trained window encoder on `transformers`' own DeBERTa, which is how it reaches a GPU.

Training defines the same network in a form that suits a CPU. A test holds the two together.
"""

from collections.abc import Iterator, Sequence

import torch
from torch import Tensor
from torch.nn import functional as F
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModel
from transformers.utils import logging as transformers_logging

from stancetree.errors import InputError
from stancetree.models import hub
from stancetree.models.merged import MergedWeights
from stancetree.models.runtime import Floats
from stancetree.models.stance_encoder import Head
from stancetree.models.stance_folder import StanceFolder
from stancetree.models.windows import Window

_WINDOWS_AT_ONCE = 16
_HEAD_LAYERS = ("pooler.dense", "classifier", "questions.0", "questions.2")


class TorchNetwork:
    """Scores an article's windows in padded batches, in fp32."""

    def __init__(self, folder: StanceFolder, device: str) -> None:
        if device == "cuda" and not torch.cuda.is_available():
            cause = "finds no NVIDIA GPU" if torch.version.cuda else "was built without CUDA"
            raise InputError(
                f"Cannot use the device cuda: this torch ({torch.__version__}) {cause}. Leave the "
                "option out to use the CPU, or see https://pytorch.org/get-started/locally/.",
                "no_gpu",
            )
        self._device = torch.device(device)
        weights = MergedWeights(
            hub.checkpoint_file(folder.base, "model.safetensors"), folder.adapter
        )
        transformers_logging.set_verbosity_error()  # it would list the classifier as unused
        transformers_logging.disable_progress_bar()
        checkpoint = hub.checkpoint_file(folder.base, "config.json").parent
        self._encoder = AutoModel.from_pretrained(checkpoint, dtype=torch.float32)
        for name, parameter in self._encoder.named_parameters():
            parameter.data = torch.tensor(weights.floats(f"deberta.{name}"))
        self._encoder.to(self._device).eval()
        self._heads = {
            layer: [self._tensor(weights.floats(f"{layer}.{part}")) for part in ("weight", "bias")]
            for layer in _HEAD_LAYERS
        }

    def identity(self) -> dict[str, str]:
        runtime = f"torch {torch.__version__} on {self._device.type}"
        return {"runtime": runtime, "precision": "fp32"}

    def __call__(self, windows: Sequence[Window]) -> Iterator[Floats]:
        for first in range(0, len(windows), _WINDOWS_AT_ONCE):
            yield from self._score(windows[first : first + _WINDOWS_AT_ONCE])

    @torch.inference_mode()
    def _score(self, windows: Sequence[Window]) -> list[Floats]:
        tokens = [self._tensor(window.tokens) for window in windows]
        _, *layers = self._encoder(
            pad_sequence(tokens, batch_first=True),
            attention_mask=pad_sequence(list(map(torch.ones_like, tokens)), batch_first=True),
            output_hidden_states=True,
        ).hidden_states
        return [
            self._answer([layer[row] for layer in layers], window).cpu().numpy()
            for row, window in enumerate(windows)
        ]

    def _answer(self, layers: list[Tensor], window: Window) -> Tensor:
        def linear(name: str, inputs: Tensor) -> Tensor:
            return F.linear(inputs, *self._heads[name])

        marked = layers[-1][window.marks]
        spans = list(map(slice, window.marks, window.ends))
        means = [
            torch.stack([states[span].mean(0) for span in spans])
            for states in (layers[2 * len(layers) // 3 - 1], layers[-2])
        ]
        logits = linear(
            "questions.2", F.gelu(linear("questions.0", torch.cat([marked, *means], 1)))
        )
        logits[:, : Head.HELD] += linear("classifier", F.gelu(linear("pooler.dense", marked)))
        return logits

    def _tensor(self, values: Floats | list[int]) -> Tensor:
        return torch.tensor(values, device=self._device)
