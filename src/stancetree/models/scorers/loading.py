"""Stance models for the stance tree: our encoder, or someone else's model plugged in."""

import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, Protocol

import numpy as np

from stancetree.errors import InputError, ModelError, StancetreeError
from stancetree.evidence.calibration import sigmoid
from stancetree.evidence.masses import discount
from stancetree.models.scorers.hugging_face import HubScorer, Labels
from stancetree.models.stance.encoder import StanceEncoder
from stancetree.models.stance.folder import StanceFolder
from stancetree.models.stance.heads import commitments, voiced_sides
from stancetree.runtime.assembly import fingerprint

_IMPORT_PATH = re.compile(r"[\w.]+:[\w.]+")


class Scorer(Protocol):
    """All that the stance tree knows about someone else's model."""

    def score(self, claim: str, units: Sequence[str]) -> Sequence[float]:
        """Return, for each unit, the probability that it is for the claim rather than against."""


class EncoderScorer:
    """Our window encoder, shown one unit at a time and none of its context."""

    def __init__(self, model: str | Path | None = None) -> None:
        folder = StanceFolder.open(model)
        self._encoder = StanceEncoder(folder)
        # The manifest is left out: its calibration is not used, and must not spoil cached scores.
        self.name, self.revision = folder.name, fingerprint(folder.graph, folder.adapter)

    def score(self, claim: str, units: Sequence[str]) -> list[float]:
        return [self._score(claim, unit) for unit in units]

    def _score(self, claim: str, unit: str) -> float:
        logits = self._encoder.read(claim, [unit], [0])
        [voiced], [held] = voiced_sides(logits), commitments(logits)
        return sigmoid(discount(voiced, reliability=held).weight)


@dataclass(frozen=True)
class CheckedScorer:
    """A scorer that is asked each distinct unit once, and whose answers are checked."""

    scorer: Scorer
    identity: dict[str, str | None]

    def score(self, claim: str, units: Sequence[str]) -> list[float]:
        distinct = list(dict.fromkeys(units))
        if not distinct:
            return []
        name = self.identity["name"]
        try:
            answer = self.scorer.score(claim, list(distinct))
            scores = np.array([float(score) for score in answer])
        except StancetreeError:
            raise
        except Exception as error:  # a plug-in can raise anything, and a batch must outlive it
            raise ModelError(
                f"The scorer {name} failed: {type(error).__name__}: {error}", "scorer_failed"
            ) from error
        if len(scores) != len(distinct):
            problem = f"{len(scores)} scores for {len(distinct)} units"
        elif (outside := scores[~((scores >= 0) & (scores <= 1))]).size:
            problem = str(outside[0])
        else:
            by_unit = dict(zip(distinct, scores.tolist(), strict=True))
            return [by_unit[unit] for unit in units]
        raise ModelError(
            f"The scorer {name} returned {problem}. It must return one probability, from 0 to 1, "
            "for each unit.",
            "bad_scores",
        )


def load_scorer(
    scorer: Scorer | str | Path | None,
    *,
    labels: Labels | None = None,
    model: str | Path | None = None,
) -> CheckedScorer:
    """Open an object, `module:object`, or a Hugging Face id or folder. None is our encoder."""
    if scorer is not None and model is not None:
        raise InputError("Give a model or a scorer, not both: a scorer replaces it.", "bad_option")
    path = scorer if isinstance(scorer, str) and _IMPORT_PATH.fullmatch(scorer) else None
    found: Any
    if isinstance(scorer, str | Path) and path is None:
        found = HubScorer(str(scorer), labels=labels)
    elif labels is not None:
        raise InputError("Scorer labels are only for a Hugging Face scorer.", "bad_option")
    elif scorer is None:
        found = EncoderScorer(model)
    else:
        found = _imported(path) if path else scorer
    name = str(getattr(found, "name", None) or path or type(found).__qualname__)
    if isinstance(found, type) or not callable(getattr(found, "score", None)):
        raise InputError(
            f"The scorer must be an object with a method score(claim, units), and {name} is not.",
            "bad_scorer",
        )
    revision = getattr(found, "revision", None)
    return CheckedScorer(found, {"name": name, "revision": str(revision) if revision else None})


def _imported(path: str) -> object:
    """Import an object, looking in the working folder too. A class is called with no arguments."""
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)
    try:
        found = resolve_name(path)
        return found() if isinstance(found, type) else found
    except StancetreeError:
        raise
    except Exception as error:  # importing runs the plug-in's own code
        raise InputError(
            f"Cannot load the scorer {path} ({type(error).__name__}: {error}). Name it as "
            "module:object, without .py, from the folder that holds the module.",
            "bad_scorer",
        ) from error
