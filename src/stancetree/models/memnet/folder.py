"""A trained memory network's folder: two graphs, a lexicon and a versioned manifest."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Literal, Self

import numpy as np
from safetensors.numpy import load, save

from stancetree.models.catalog import MINILM, SHIPPED
from stancetree.models.manifest import MANIFEST, opening_folder
from stancetree.models.memnet.lexicon import Lexicon
from stancetree.models.memnet.vectors import DerivedVectors, ListedVectors, WordVectors
from stancetree.runtime.assembly import fingerprint

Variant = Literal["plain", "dot", "tf"]

FORMAT = 1
ENCODER, HEAD = "encoder.onnx", "head.onnx"
_LEXICON, _VECTORS, _WORDS = "lexicon.json", "vectors.safetensors", "words.json"
_KIND = "memory-network"
DEFAULT_FOLDER = SHIPPED / "memnet"


@dataclass(frozen=True)
class MemnetFolder:
    path: Path
    name: str
    variant: Variant
    lexicon: Lexicon
    vectors: WordVectors

    @classmethod
    def open(cls, model: str | Path | None = None) -> Self:
        """Open the folder that `--model` names; by default, the shipped one."""
        path = DEFAULT_FOLDER if model is None else Path(model)
        with opening_folder(path, kind=_KIND, version=FORMAT) as manifest:
            if manifest["base"] not in (None, MINILM.identity()):
                raise ValueError("its word vectors come from a model that this version lacks")
            if manifest["revision"] != _revision(path, listed=not manifest["base"]):
                raise ValueError("its files are damaged, or come from different training runs")
            lexicon = Lexicon(**json.loads((path / _LEXICON).read_bytes()))
            table = load((path / _VECTORS).read_bytes())["table"].astype(np.float32)
            vectors: WordVectors = (
                DerivedVectors(table)
                if manifest["base"]
                else ListedVectors(json.loads((path / _WORDS).read_bytes()), table)
            )
            return cls(path, manifest["name"], manifest["variant"], lexicon, vectors)

    def write(self) -> None:
        """Write all but the graphs, which must be there already. The manifest comes last."""
        if isinstance(self.vectors, DerivedVectors):
            table = self.vectors.projection
        else:
            table = self.vectors.table
            _write_json(self.path / _WORDS, self.vectors.words)
        (self.path / _VECTORS).write_bytes(save({"table": np.ascontiguousarray(table, np.float16)}))
        _write_json(self.path / _LEXICON, asdict(self.lexicon))
        manifest = {"kind": _KIND, "format": FORMAT, **self.identity()}
        _write_json(self.path / MANIFEST, manifest, indent=2)

    def identity(self) -> dict[str, object]:
        """Return what a result records, so that it can be repeated."""
        listed = isinstance(self.vectors, ListedVectors)
        return {
            "name": self.name,
            "variant": self.variant,
            "revision": _revision(self.path, listed=listed),
            "base": None if listed else MINILM.identity(),
        }


def _revision(path: Path, *, listed: bool) -> str:
    names = [ENCODER, HEAD, _LEXICON, _VECTORS, *([_WORDS] if listed else [])]
    return fingerprint(*(path / name for name in names))


def _write_json(path: Path, value: object, indent: int | None = None) -> None:
    path.write_text(json.dumps(value, indent=indent), encoding="utf-8")
