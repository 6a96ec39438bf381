"""The choices that the stance tree leaves to its user."""

from dataclasses import dataclass
from numbers import Real
from typing import get_args

from stancetree.discourse.document import Level
from stancetree.errors import InputError
from stancetree.methods.xsd.policies import Policy


@dataclass(frozen=True)
class Settings:
    """The defaults are the paper's, except `theta`, which is ours and was not tuned."""

    level: Level = "sentence"
    prune: bool = True
    prune_threshold: float = 0.2
    markers: bool = True
    policy: Policy = "dempster"
    theta: float = 0.6
    outline_depth: int = 4
    outline_confidence: float = 0.95

    def __post_init__(self) -> None:
        for name, choices in (("level", get_args(Level)), ("policy", get_args(Policy))):
            self._require(name, getattr(self, name) in choices, f"one of {', '.join(choices)}")
        for name in ("prune", "markers"):
            self._require(name, isinstance(getattr(self, name), bool), "True or False")
        for name in ("prune_threshold", "theta", "outline_confidence"):
            value = getattr(self, name)
            self._require(name, isinstance(value, Real) and 0 <= float(value) <= 1, "from 0 to 1")
        is_count = isinstance(self.outline_depth, int) and self.outline_depth >= 0
        self._require("outline_depth", is_count, "a whole number, at least 0")

    def _require(self, name: str, holds: bool, wanted: str) -> None:
        if not holds:
            raise InputError(f"{name} must be {wanted}, got {getattr(self, name)!r}.", "bad_option")
