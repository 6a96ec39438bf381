"""What every model folder has: a manifest that says which kind it is, and in which format."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from safetensors import SafetensorError

from stancetree.errors import InputError

MANIFEST = "manifest.json"


@contextmanager
def opening_folder(path: Path, *, kind: str, version: int) -> Iterator[dict[str, Any]]:
    """Yield the manifest. A file or a field that the caller then cannot read is bad input too."""
    try:
        manifest = json.loads((path / MANIFEST).read_bytes())
        if manifest["kind"] != kind:
            raise ValueError(f"it holds a {manifest['kind']} model, for another method")
        if manifest["format"] not in range(1, version + 1):
            raise ValueError(
                f"its format is {manifest['format']}, and this version reads up to {version}"
            )
        yield manifest
    except OSError as error:
        raise InputError(
            f"{path} is not a model folder: cannot read {Path(error.filename).name}.", "bad_model"
        ) from error
    except (KeyError, TypeError, ValueError, SafetensorError) as error:
        raise InputError(f"Cannot use the model in {path}: {error}.", "bad_model") from error
