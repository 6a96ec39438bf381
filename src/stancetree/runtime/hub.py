"""Base checkpoints from the Hugging Face hub. Once they are cached, no network call is made."""

import logging
import os
import shutil
from dataclasses import dataclass
from pathlib import Path

from stancetree.errors import ModelError, StancetreeError

log = logging.getLogger(__name__)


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

    from stancetree.readers.proxies import proxy_errors

    log.info(
        "Downloading %s (%d MB, %s licence) from Hugging Face. This happens once.",
        model.repository,
        model.megabytes,
        model.licence,
    )
    try:
        with proxy_errors():
            return {
                name: Path(hf_hub_download(model.repository, name, revision=model.revision))
                for name in model.files
            }
    # RuntimeError comes from Xet.
    except (OSError, RuntimeError, StancetreeError, httpx2.HTTPError, httpx2.InvalidURL) as error:
        raise ModelError(
            f"Could not download {model.repository} ({model.megabytes} MB). "
            f"{_diagnosis(error, model)} Then run `stancetree download`.",
            "download_failed",
        ) from error


def _diagnosis(error: BaseException, model: BaseModel) -> str:
    import httpx2
    from huggingface_hub import constants, errors

    cache = Path(constants.HF_HUB_CACHE).absolute()
    if isinstance(error, errors.LocalEntryNotFoundError):  # which blames the connection for all
        error = error.__cause__ or error
    reason = str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
    match error:
        case StancetreeError():
            return str(error)
        case errors.OfflineModeIsEnabled():
            return "Hugging Face could not be reached, since HF_HUB_OFFLINE is set. Unset it."
        case errors.HfHubHTTPError() | httpx2.HTTPStatusError():
            status = error.response.status_code
            remedy = "Wait a while" if status >= 429 else "Check HF_ENDPOINT and HF_TOKEN, if set"
            return f"Hugging Face answered HTTP {status}. {remedy}."
        case httpx2.HTTPError() | httpx2.InvalidURL() | errors.FileMetadataError():
            return (
                f"Hugging Face could not be reached, or broke off: {reason}. Check the connection "
                "and any proxy."
            )
    # Xet's words for a full disk do not mention one.
    free = shutil.disk_usage(next(filter(os.path.exists, [cache, *cache.parents]))).free // 10**6
    if free < model.megabytes:
        reason = f"the disk has only {free:,} MB free"
    elif not (isinstance(error, OSError) and error.errno):
        return f"The download stopped: {reason}."
    return f"Cannot write to {cache}: {reason}. Make room, or set HF_HOME to another folder."
