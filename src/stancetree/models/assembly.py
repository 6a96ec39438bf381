"""Runnable models, assembled once from a graph without weights, a checkpoint and an adapter."""

import hashlib
import logging
import os
import shutil
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock
from numpy.typing import NDArray

from stancetree.errors import ModelError
from stancetree.models import hub
from stancetree.models.catalog import BaseModel

log = logging.getLogger(__name__)

SHIPPED = Path(__file__).parent / "weights"
_GRAPH, _WEIGHTS = "model.onnx", "weights.bin"
_PAGE = 65_536  # the runtime can map a tensor into memory only from an aligned offset


def fingerprint(*files: Path) -> str:
    """Return a short digest that names exactly these contents."""
    digest = hashlib.sha256()
    for file in files:
        digest.update(file.read_bytes())
    return digest.hexdigest()[:16]


def assemble(graph: Path, base: BaseModel, adapter: Path | None = None) -> Path:
    """Return the cached graph with its weights filled in, building it if this is its first use.

    A graph input that bears a tensor's name is filled from the adapter, or else from the
    checkpoint. The folder takes its final name only when it is whole, so an interrupted or
    concurrent build never leaves a cache that looks ready and is not.
    """
    parts = [graph, adapter] if adapter else [graph]
    folder = hub.assets_folder() / f"{base.revision[:8]}-{fingerprint(*parts)}"
    if folder.is_dir():
        return folder / _GRAPH
    checkpoint = hub.checkpoint_file(base, "model.safetensors")
    unfinished = folder.with_suffix(".partial")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")), ExitStack() as cleanup:
            if not folder.is_dir():
                log.info("Preparing the %s model (%s).", graph.parent.name, graph.stem)
                cleanup.callback(shutil.rmtree, unfinished, ignore_errors=True)
                unfinished.mkdir(exist_ok=True)
                _fill(graph, checkpoint, adapter, unfinished)
                unfinished.rename(folder)
    except OSError as error:
        raise ModelError(
            f"Could not write the model to {folder.parent}: {error.strerror}. It needs about "
            f"{2 * base.megabytes} MB. Make room there, or set HF_HOME to another folder.",
            "cache_failed",
        ) from error
    return folder / _GRAPH


def _fill(graph: Path, checkpoint: Path, adapter: Path | None, folder: Path) -> None:
    import onnx
    from safetensors import safe_open
    from safetensors.numpy import load_file

    model = onnx.load(graph, load_external_data=False)
    trained = load_file(adapter) if adapter else {}
    with safe_open(checkpoint, "numpy") as base, (folder / _WEIGHTS).open("wb") as weights:
        names = {*base.keys(), *trained}
        for slot in [slot for slot in model.graph.input if slot.name in names]:
            kind = slot.type.tensor_type.elem_type
            value = trained[slot.name] if slot.name in trained else base.get_tensor(slot.name)
            value = _merged(value, slot.name, trained)
            data = value.astype(onnx.helper.tensor_dtype_to_np_dtype(kind), copy=False).tobytes()
            offset = weights.seek(-weights.tell() % _PAGE, os.SEEK_CUR)
            weights.write(data)
            tensor = model.graph.initializer.add(
                name=slot.name, data_type=kind, dims=value.shape, data_location="EXTERNAL"
            )
            for key, entry in (("location", _WEIGHTS), ("offset", offset), ("length", len(data))):
                tensor.external_data.add(key=key, value=str(entry))
            model.graph.input.remove(slot)
        weights.flush()
        os.fsync(weights.fileno())
    with (folder / _GRAPH).open("wb") as file:
        file.write(model.SerializeToString())
        file.flush()
        os.fsync(file.fileno())


def _merged(value: NDArray[Any], name: str, trained: dict[str, NDArray[Any]]) -> NDArray[Any]:
    layer = name.removesuffix(".weight")
    if f"{layer}.lora_up" not in trained:
        return value
    up, down = (trained[f"{layer}.lora_{part}"].astype(np.float32) for part in ("up", "down"))
    merged: NDArray[Any] = value + up @ down
    return merged
