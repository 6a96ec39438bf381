"""ONNX Runtime, which no other module touches."""

import os
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stancetree.errors import ModelError

Floats = NDArray[np.float32]

# Its official builds report to Microsoft from a thread of their own. Only this, set before the
# first import, stops that: `disable_telemetry_events` comes too late.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"


class Session:
    """A loaded graph. `OMP_NUM_THREADS` limits its threads; the default is one for each core."""

    def __init__(self, graph: Path) -> None:
        import onnxruntime
        from onnxruntime.capi import onnxruntime_pybind11_state as state

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        threads = os.environ.get("OMP_NUM_THREADS", "")
        options.intra_op_num_threads = int(threads) if threads.isdecimal() else 0
        options.log_severity_level = 4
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


def runtime_identity() -> dict[str, str]:
    import onnxruntime

    return {"runtime": f"onnxruntime {onnxruntime.__version__}", "precision": "fp32"}
