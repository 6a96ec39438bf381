"""Where torch works: on a GPU only if it can really compute there."""

import logging
import warnings

import torch

from stancetree.errors import InputError
from stancetree.runtime.threads import usable_cores

log = logging.getLogger(__name__)


def torch_device(asked: str | None) -> str:
    """Return `cpu` or `cuda`. With nothing asked, that is a GPU if there is one that works."""
    torch.set_num_threads(min(torch.get_num_threads(), usable_cores()))
    if asked == "cpu" or (asked is None and not torch.cuda.is_available()):
        return "cpu"
    if (fault := _gpu_fault()) is None:
        log.info("Using the GPU: %s.", torch.cuda.get_device_name())
        return "cuda"
    cause = f"torch {torch.__version__} cannot use a GPU here ({fault})"
    if asked is None:
        log.warning("Warning: %s, so the CPU is used.", cause)
        return "cpu"
    raise InputError(
        f"{cause}. Pass --device cpu, or see https://pytorch.org/get-started/locally/.", "no_gpu"
    )


def _gpu_fault() -> str | None:
    """`is_available` is true even of a card that is too old or too new for this build."""
    try:
        with warnings.catch_warnings(action="ignore"):
            square = torch.ones(2, 2, device="cuda")
            (square @ square).sum().item()
    except (AssertionError, RuntimeError) as error:  # the first is from a build without CUDA
        return str(error).strip().partition("\n")[0].rstrip(".")
    return None
