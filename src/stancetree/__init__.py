"""Where an article's author stands on a claim, the sentences that show it, and how they add up."""

import os
from importlib import import_module
from typing import TYPE_CHECKING

# ONNX Runtime's official builds report to Microsoft from a thread of their own. Only this, set
# before its first import, stops that: `disable_telemetry_events` comes too late.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

if TYPE_CHECKING:
    from stancetree.public import *  # noqa: F403
else:
    # Names load on first use, so that the command is ready for Ctrl-C before anything slow.
    def __getattr__(name: str) -> object:
        return getattr(import_module("stancetree.public"), name)

    def __dir__() -> list[str]:
        return [*globals(), *__getattr__("__all__")]
