"""The folder that holds a trained stance model: a graph, an adapter and a versioned manifest."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

from stancetree.evidence.calibration import Calibration
from stancetree.models.catalog import DEBERTA, SHIPPED, STANCE_BASES
from stancetree.models.manifest import MANIFEST, opening_folder
from stancetree.runtime.assembly import fingerprint
from stancetree.runtime.hub import BaseModel

FORMAT = 1
_KIND = "window-encoder"
DEFAULT_FOLDER = SHIPPED / "default"


@dataclass(frozen=True)
class StanceFolder:
    path: Path
    name: str
    calibration: Calibration
    base: BaseModel = DEBERTA

    @property
    def graph(self) -> Path:
        return self.path / "encoder.onnx"

    @property
    def adapter(self) -> Path:
        return self.path / "adapter.safetensors"

    @property
    def manifest(self) -> Path:
        return self.path / MANIFEST

    @classmethod
    def open(cls, model: str | Path | None = None) -> Self:
        """Open the folder that `--model` names: a path, `fast`, or none for the default."""
        path = DEFAULT_FOLDER if model is None else Path(model)
        if model == "fast":  # a folder of that name is ./fast
            path = SHIPPED / "fast"
        with opening_folder(path, kind=_KIND, version=FORMAT) as manifest:
            base = next((b for b in STANCE_BASES if b.identity() == manifest["base"]), None)
            if base is None:
                raise ValueError("it adapts a base model that this version does not have")
            calibration = Calibration.from_dict(manifest["calibration"])
            folder = cls(path, manifest["name"], calibration, base)
            for part in (folder.graph, folder.adapter):
                part.stat()
        return folder

    def write_manifest(self) -> None:
        manifest = {
            "kind": _KIND,
            "format": FORMAT,
            "name": self.name,
            "base": self.base.identity(),
            "calibration": asdict(self.calibration),
        }
        self.manifest.write_text(json.dumps(manifest, indent=2) + "\n", encoding="utf-8")

    def identity(self) -> dict[str, object]:
        """Return what a result records, so that it can be repeated."""
        return {
            "name": self.name,
            "revision": fingerprint(self.graph, self.adapter, self.manifest),
            "base": self.base.identity(),
        }
