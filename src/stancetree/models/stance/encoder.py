"""The trained window encoder, which questions each sentence of an article about a claim."""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Literal, Protocol, get_args

import numpy as np

from stancetree.errors import InputError
from stancetree.extras import require_extra
from stancetree.models.stance.folder import StanceFolder
from stancetree.models.stance.heads import Head
from stancetree.models.stance.windows import Window, lay_out
from stancetree.runtime.assembly import assemble
from stancetree.runtime.session import Floats, Precision, Session, runtime_identity
from stancetree.runtime.tokenizer import Tokenizer

Device = Literal["cpu", "cuda"]


class Network(Protocol):
    def identity(self) -> dict[str, str]:
        """Name the runtime and the precision."""

    def __call__(self, windows: Sequence[Window]) -> Iterable[Floats]:
        """Give each window's logits, [marks, Head]."""


class OnnxNetwork:
    """Windows are not batched: on a CPU that costs no speed, and none can affect another.

    The graph loads on a thread of its own, so that the tokenizers can load meanwhile.
    """

    def __init__(self, folder: StanceFolder, precision: Precision = "fp32") -> None:
        graph = assemble(folder.graph, folder.base, folder.adapter, precision)
        loader = ThreadPoolExecutor(1)
        self._session = loader.submit(Session, graph, side_by_side=precision == "int8")
        loader.shutdown(wait=False)
        self._precision = precision

    def identity(self) -> dict[str, str]:
        self._session.result()  # a graph that does not load fails here, and not at every article
        return runtime_identity(self._precision)

    def __call__(self, windows: Sequence[Window]) -> Iterable[Floats]:
        inputs = (
            {
                name: np.array(getattr(window, name), np.int64)
                for name in ("tokens", "marks", "ends")
            }
            for window in windows
        )
        return (logits for [logits] in self._session.result().run_each(inputs))


def load_network(folder: StanceFolder, precision: Precision, device: Device) -> Network:
    """Check a user's choice of precision and device, and load the folder accordingly."""
    for name, value, kind in (("precision", precision, Precision), ("device", device, Device)):
        if value not in get_args(kind):
            choices = " or ".join(get_args(kind))
            raise InputError(f"{name} must be {choices}, got {value!r}.", "bad_option")
    if device == "cpu":
        return OnnxNetwork(folder, precision)
    if precision != "fp32":
        raise InputError("The device cuda runs at fp32. Leave the precision out.", "bad_option")
    require_extra("torch", "The device cuda")
    from stancetree.models.stance.torch_network import TorchNetwork

    return TorchNetwork(folder, device)


class StanceEncoder:
    """Runs a model folder on `network`, which is ONNX Runtime at fp32 unless another is given."""

    def __init__(self, folder: StanceFolder, network: Network | None = None) -> None:
        self._network = network or OnnxNetwork(folder)
        self._tokenizer = Tokenizer(folder.base)
        self._size = folder.window_tokens

    def read(self, claim: str, sentences: Sequence[str], paragraphs: Sequence[int]) -> Floats:
        """Return logits, [sentences, Head], for sentences read in their neighbours' context."""
        logits = np.full((len(sentences), len(Head)), -np.inf, np.float32)
        windows = list(lay_out(self._tokenizer, claim, sentences, paragraphs, size=self._size))
        for window, rows in zip(windows, self._network(windows), strict=True):
            for sentence, row in zip(window.sentences, rows, strict=True):
                # A sentence with several marks is represented by its most telling piece.
                if row[Head.QUOTABLE] > logits[sentence, Head.QUOTABLE]:
                    logits[sentence] = row
        return logits
