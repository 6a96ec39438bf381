"""Base checkpoints from the Hugging Face hub. Once they are cached, no network call is made."""

import errno
import logging
import os
from dataclasses import dataclass
from pathlib import Path

from stancetree.errors import ModelError

log = logging.getLogger(__name__)

_DISK_TROUBLES = [os.strerror(code) for code in (errno.ENOSPC, errno.EACCES, errno.EROFS)]


@dataclass(frozen=True)
class BaseModel:
    """A checkpoint on the Hugging Face hub."""

    repository: str
    revision: str
    licence: str
    megabytes: int
    files: tuple[str, ...] = ("config.json", "tokenizer.json", "model.safetensors")

    def identity(self) -> dict[str, str]:
        return {"name": self.repository, "revision": self.revision}


def checkpoint_file(model: BaseModel, name: str) -> Path:
    """Return the path of one of a checkpoint's files, downloading them all if need be."""
    from huggingface_hub import try_to_load_from_cache

    cached = try_to_load_from_cache(model.repository, name, revision=model.revision)
    return Path(cached) if isinstance(cached, str) else _download(model)[name]


def assets_folder() -> Path:
    """Return where files derived from checkpoints are kept: beside them, under `HF_HOME`."""
    from huggingface_hub import constants

    return Path(constants.HF_ASSETS_CACHE) / "stancetree"


def _download(model: BaseModel) -> dict[str, Path]:
    import httpx2
    from huggingface_hub import hf_hub_download

    log.info(
        "Downloading %s (%d MB, %s licence) from Hugging Face. This happens once.",
        model.repository,
        model.megabytes,
        model.licence,
    )
    try:
        return {
            name: Path(hf_hub_download(model.repository, name, revision=model.revision))
            for name in model.files
        }
    except (OSError, RuntimeError, httpx2.HTTPError) as error:  # RuntimeError comes from Xet
        if trouble := next((text for text in _DISK_TROUBLES if text in str(error)), None):
            cause = f"{trouble}. Make room in the cache, or set HF_HOME to another folder"
        else:
            cause = "Hugging Face could not be reached, or broke off. Check the connection"
        raise ModelError(
            f"Could not download {model.repository} ({model.megabytes} MB): {cause}, "
            "then run `stancetree download`.",
            "download_failed",
        ) from error
