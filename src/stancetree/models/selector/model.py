"""The trained selector, in NumPy. `training.selector.network` is the same network in torch."""

from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from stancetree.models.catalog import SHIPPED
from stancetree.models.selector.features import Features
from stancetree.models.softmax import softmax
from stancetree.runtime.assembly import fingerprint
from stancetree.runtime.session import Floats

WEIGHTS = SHIPPED / "selector" / "selector.safetensors"
# The same network, trained to find an author's main claims when it is given none.
CLAIM_FINDER = WEIGHTS.with_name("claims.safetensors")


class Selector:
    def __init__(self, weights: Path = WEIGHTS) -> None:
        self._path = weights
        self._weights = {name: own.astype(np.float32) for name, own in load_file(weights).items()}

    def identity(self) -> dict[str, str]:
        return {"name": "stancetree-selector", "revision": fingerprint(self._path)}

    def score(self, features: Features) -> Floats:
        """Return [sentences, 3]: the chances of being a key sentence, held, and reported."""
        importance = softmax(self._layer("importance", features.claim), axis=0)
        covered = features.matches @ importance
        own = np.maximum(self._layer("hidden", np.concatenate([features.rows, *covered], 1)), 0)
        padded = np.pad(own, ((1, 1), (0, 0)))
        around = [own, padded[:-2], padded[2:], np.broadcast_to(own.mean(0), own.shape)]
        own = own + np.maximum(self._layer("context", np.concatenate(around, 1)), 0)
        chances: Floats = (1 + np.tanh(self._layer("output", own) / 2)) / 2
        return chances

    def _layer(self, name: str, inputs: Floats) -> Floats:
        return inputs @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]
