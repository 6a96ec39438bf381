"""The folder that holds a trained stance model: a graph, an adapter and a versioned manifest."""

import json
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, Literal, Self, get_args

from stancetree.evidence.calibration import INTERCEPT, Calibration
from stancetree.models.catalog import DEBERTA, SHIPPED, STANCE_BASES
from stancetree.models.manifest import MANIFEST, opening_folder
from stancetree.models.stance.windows import EXCERPT_TOKENS, WINDOW_TOKENS
from stancetree.runtime.assembly import fingerprint
from stancetree.runtime.hub import BaseModel

FORMAT = 2
_KIND = "window-encoder"
_FAST_SENTENCES = 3
DEFAULT_FOLDER = SHIPPED / "default"
# Format 1 listed a regression's weights without their names.
_FORMAT_1_SIGNALS = {
    "related": (INTERCEPT, "best_similarity", "top_similarity", "topical"),
    "sided": (INTERCEPT, "sided", "strength", "balance"),
}
TrainedOn = Literal["excerpts", "articles"]


@dataclass(frozen=True)
class StanceFolder:
    """A model that was trained on excerpts was also trained with the speaker tagger's discount.

    `sentences` is about how many the selector chooses for it, before their context is added.
    """

    path: Path
    name: str
    calibration: Calibration
    base: BaseModel = DEBERTA
    trained_on: TrainedOn = "excerpts"
    sentences: int = 6

    @property
    def window_tokens(self) -> int:
        return EXCERPT_TOKENS if self.trained_on == "excerpts" else WINDOW_TOKENS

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
        if model == "fast":  # a folder of that name is ./fast
            return replace(cls.open(), name="stancetree-fast", sentences=_FAST_SENTENCES)
        path = DEFAULT_FOLDER if model is None else Path(model)
        with opening_folder(path, kind=_KIND, version=FORMAT) as manifest:
            base = next((b for b in STANCE_BASES if b.identity() == manifest["base"]), None)
            if base is None:
                raise ValueError("it adapts a base model that this version does not have")
            if manifest["format"] == 1:
                manifest = _from_format_1(manifest)
            trained_on, sentences = manifest["trained_on"], int(manifest["sentences"])
            if trained_on not in get_args(TrainedOn) or sentences < 1:
                raise ValueError("its manifest does not say how it reads an article")
            calibration = Calibration.from_dict(manifest["calibration"])
            folder = cls(path, manifest["name"], calibration, base, trained_on, sentences)
            for part in (folder.graph, folder.adapter):
                part.stat()
        return folder

    def write_manifest(self) -> None:
        manifest = {
            "kind": _KIND,
            "format": FORMAT,
            "name": self.name,
            "base": self.base.identity(),
            "trained_on": self.trained_on,
            "sentences": self.sentences,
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


def _from_format_1(manifest: dict[str, Any]) -> dict[str, Any]:
    stored = manifest["calibration"]
    named = {
        factor: dict(zip(names, stored[factor], strict=True))
        for factor, names in _FORMAT_1_SIGNALS.items()
    }
    added = {"trained_on": "articles", "sentences": StanceFolder.sentences}
    return manifest | added | {"calibration": stored | named}
