"""ONNX Runtime, which no other module touches."""

from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from stancetree.errors import ModelError
from stancetree.runtime.threads import spread, thread_count, thread_limit

Floats = NDArray[np.float32]
Precision = Literal["int8", "fp32"]

# One MatMulInteger. It is a file because importing `onnx` to write it would slow every start.
INTEGER_PRODUCT = Path(__file__).with_name("integer_product.onnx")


class Session:
    """A loaded graph. `OMP_NUM_THREADS` limits its threads; the default is one for each core.

    With `side_by_side`, a run keeps to one thread and the cores go to several runs at once. That
    is faster for a graph of many small steps, and no result depends on the number of threads.
    """

    def __init__(self, graph: Path, *, side_by_side: bool = False) -> None:
        import onnxruntime
        from onnxruntime.capi import onnxruntime_pybind11_state as state

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        self._at_once = thread_count() if side_by_side else 1
        options.intra_op_num_threads = 1 if side_by_side else thread_limit()
        options.log_severity_level = 4
        options.enable_mem_pattern = False  # a plan is kept for each input shape, and few recur
        # Sessions take turns, and an idle one would spin on the cores that the next needs.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        try:
            self._session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
        except (
            state.Fail,
            state.InvalidGraph,
            state.InvalidProtobuf,
            state.NoSuchFile,
            state.RuntimeException,
        ) as error:
            raise ModelError(
                f"The model in {graph.parent} is damaged. Delete that folder if it is in the "
                "cache, and it will be rebuilt.",
                "damaged_model",
            ) from error

    def run(self, **inputs: NDArray[Any]) -> list[Floats]:
        outputs: list[Floats] = self._session.run(None, inputs)
        return outputs

    def run_each(self, inputs: Iterable[dict[str, NDArray[Any]]]) -> Iterator[list[Floats]]:
        return spread(lambda own: self.run(**own), inputs, self._at_once)


@cache
def largest_weight() -> int:
    """Return how large an integer weight may be, by trying the processor.

    x86 without VNNI adds two products of bytes in 16 bits, which 255 × 64 × 2 only just fits.
    """
    session = Session(INTEGER_PRODUCT, side_by_side=True)
    inputs: dict[str, NDArray[Any]] = {
        "a": np.full((8, 64), 255, np.uint8),
        "b": np.full((64, 16), 127, np.int8),
    }
    return 127 if (session.run(**inputs)[0] == 64 * 255 * 127).all() else 64


def runtime_identity(precision: Precision = "fp32") -> dict[str, str]:
    import onnxruntime

    return {"runtime": f"onnxruntime {onnxruntime.__version__}", "precision": precision}
