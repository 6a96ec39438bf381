"""Runnable models, assembled once from a graph without weights, a checkpoint and an adapter."""

import hashlib
import json
import logging
import os
import shutil
from contextlib import ExitStack
from pathlib import Path

from filelock import FileLock
from google.protobuf.message import DecodeError  # type: ignore[import-untyped]
from safetensors import SafetensorError

from stancetree.errors import InputError, ModelError
from stancetree.runtime import hub, session
from stancetree.runtime.hub import BaseModel
from stancetree.runtime.session import Precision

log = logging.getLogger(__name__)

_GRAPH, _WEIGHTS = "model.onnx", "weights.bin"
# Raise this whenever `int8` would write another graph, so that caches are rebuilt.
_INT8_VERSION = 1


def fingerprint(*files: Path) -> str:
    """Return a short digest that names exactly these contents."""
    digest = hashlib.sha256()
    for file in files:
        digest.update(file.read_bytes())
    return digest.hexdigest()[:16]


def assemble(
    graph: Path, base: BaseModel, adapter: Path | None = None, precision: Precision = "fp32"
) -> Path:
    """Return the cached graph with its weights filled in, building it if this is its first use.

    A graph input that bears a tensor's name is filled from the adapter, or else from the
    checkpoint. At `int8`, an encoder's layers are swapped for quantised ones. The folder takes its
    final name only when it is whole, so an interrupted or concurrent build never leaves a cache
    that looks ready and is not.
    """
    parts = [graph, adapter] if adapter else [graph]
    suffix = f"-int8-{_INT8_VERSION}-{session.largest_weight()}" if precision == "int8" else ""
    folder = hub.assets_folder() / f"{base.revision[:8]}-{fingerprint(*parts)}{suffix}"
    if folder.is_dir():
        return folder / _GRAPH
    checkpoint = hub.checkpoint_file(base, "model.safetensors")
    config = hub.checkpoint_file(base, "config.json") if precision == "int8" else None
    unfinished = folder.with_suffix(".partial")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")), ExitStack() as cleanup:
            if not folder.is_dir():
                log.info("Preparing the %s model (%s).", graph.parent.name, graph.stem)
                cleanup.callback(shutil.rmtree, unfinished, ignore_errors=True)
                unfinished.mkdir(exist_ok=True)
                _fill(graph, checkpoint, adapter, config, unfinished)
                unfinished.rename(folder)
    except OSError as error:
        raise ModelError(
            f"Could not write the model to {folder.parent}: {error.strerror}. It needs about "
            f"{2 * base.megabytes} MB. Make room there, or set HF_HOME to another folder.",
            "cache_failed",
        ) from error
    except (DecodeError, KeyError, SafetensorError, ValueError) as error:
        raise InputError(
            f"Cannot use the model in {graph.parent}: its graph or weights are damaged, or do not "
            f"fit {base.repository} ({error}). Copy or train it again.",
            "bad_model",
        ) from error
    return folder / _GRAPH


def _fill(
    graph: Path, checkpoint: Path, adapter: Path | None, config: Path | None, folder: Path
) -> None:
    """Write the runnable model into `folder`, quantised if the checkpoint's `config` is given."""
    import onnx

    from stancetree.runtime.graph_writer import GraphWriter
    from stancetree.runtime.int8.layers import swap_layers
    from stancetree.runtime.merged import MergedWeights

    model = onnx.load(graph, load_external_data=False)
    weights = MergedWeights(checkpoint, adapter)
    with (folder / _WEIGHTS).open("wb") as constants, (folder / _GRAPH).open("wb") as nodes:
        write = GraphWriter(model.graph, constants)
        if config:
            swap_layers(write, weights, json.loads(config.read_bytes()))
            model.opset_import.add(domain="com.microsoft", version=1)
        needed = write.prune()
        for slot in [slot for slot in model.graph.input if slot.name in weights.names]:
            if slot.name in needed:
                kind = onnx.helper.tensor_dtype_to_np_dtype(slot.type.tensor_type.elem_type)
                write.constant(weights[slot.name].astype(kind, copy=False), slot.name)
            model.graph.input.remove(slot)
        nodes.write(model.SerializeToString())
        for file in (constants, nodes):
            file.flush()
            os.fsync(file.fileno())
