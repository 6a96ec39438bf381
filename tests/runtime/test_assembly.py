import errno
import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import onnx
import pytest
from safetensors.numpy import save_file

from stancetree import InputError, ModelError
from stancetree.models.catalog import MINILM
from stancetree.runtime import hub
from stancetree.runtime.assembly import assemble
from stancetree.runtime.session import Session

GRAPH = """<ir_version: 9, opset_import: ["": 20]>
scale (float[2] x, float[2, 2] "layer.weight") => (float[2] y) { y = MatMul("layer.weight", x) }"""


@pytest.fixture
def build(tmp_path, monkeypatch):
    """Assemble one layer, whose weight is the identity plus an adapter's [[0, 3], [0, 0]]."""
    onnx.save(onnx.parser.parse_model(GRAPH), tmp_path / "graph.onnx")
    save_file({"layer.weight": np.eye(2, dtype=np.float16)}, tmp_path / "base")
    adapter = {"layer.lora_up": np.array([[1.0], [0]]), "layer.lora_down": np.array([[0, 3.0]])}
    save_file(adapter, tmp_path / "adapter")
    monkeypatch.setattr(hub, "checkpoint_file", lambda *_: tmp_path / "base")
    monkeypatch.setattr(hub, "assets_folder", lambda: tmp_path / "cache")
    return lambda *_: assemble(tmp_path / "graph.onnx", MINILM, tmp_path / "adapter")


def answer(path):
    return Session(path).run(x=np.ones(2, np.float32))[0].tolist()


def test_first_runs_at_once_all_get_the_merged_model(build):
    with ThreadPoolExecutor(4) as pool:
        assert [answer(path) for path in pool.map(build, range(4))] == [[4, 1]] * 4


def test_a_full_disk_is_named_and_leaves_nothing_behind(build, tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patched:
        patched.setattr(os, "fsync", full)
        with pytest.raises(ModelError, match="No space left"):
            build()
    assert not [path for path in (tmp_path / "cache").iterdir() if path.is_dir()]
    assert answer(build()) == [4, 1]


def test_what_a_killed_build_left_is_not_trusted(build):
    folder = build().parent
    (folder / "weights.bin").write_bytes(b"half")
    folder.rename(folder.with_suffix(".partial"))
    assert answer(build()) == [4, 1]


@pytest.mark.parametrize("part", ["graph.onnx", "adapter"])
def test_a_damaged_model_folder_is_named(build, tmp_path, part):
    (tmp_path / part).write_bytes((tmp_path / part).read_bytes()[:40])
    with pytest.raises(InputError, match="damaged"):
        build()


def test_a_damaged_cache_is_named(build):
    (build().parent / "weights.bin").write_bytes(b"")
    with pytest.raises(ModelError, match="damaged"):
        answer(build())
