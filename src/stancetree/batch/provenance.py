"""Which model a job's answers come from. The same options can name other weights on another day."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from stancetree.batch.ledger import Ledger
from stancetree.corpus.destination import WAY_OUT
from stancetree.errors import InputError

Model = dict[str, Any]
_MIXED = {
    "code": "other_model",
    "message": "This row comes from another model than the one that began its batch.",
}


class Provenance:
    """Keeps a job to one model, unless `may_mix`.

    Attributes:
        latest: The model of the last answer, which is the one that a finished job remembers.
    """

    def __init__(self, ledger: Ledger, output: Path, *, may_mix: bool) -> None:
        self._ledger, self._output, self._may_mix = ledger, output, may_mix
        self.latest: Model | None = None

    def admit(self, outcome: dict[str, Any]) -> None:
        """Pass a new answer, mark it, or refuse it. No saved answer is touched."""
        if "model" not in outcome:
            return
        self.latest = _without(outcome["model"], "runtime")
        if (first := self._ledger.fact("model")) is None:
            self._ledger.note("model", self.latest)
        elif first != self.latest:
            if not self._may_mix:
                raise self._refusal()
            outcome["warnings"].append(_MIXED)

    def check_finished(self, current: Callable[[], Model]) -> None:
        """Refuse to pass off another model's answers. Release 0.1.0 kept no note of its model."""
        used = self._ledger.fact("model")
        if used is None or self._may_mix:
            return
        if _without(used, "stancetree") != _without(current(), "runtime", "stancetree"):
            raise InputError(
                f"{self._output} comes from another model: its weights or calibration have "
                f"changed since. {WAY_OUT}",
                "output_exists",
            )

    def _refusal(self) -> InputError:
        self._ledger.note("overwrite", False)  # so that the --overwrite below starts again
        return InputError(
            f"{self._output} comes from another model or version of stancetree. Its "
            f"{self._ledger.count():,} saved answer(s) are untouched. To keep them and do only the "
            "rest with this model, add --keep-answers. To do every row with this model, write to "
            "another file, or run again with --overwrite, which discards them.",
            "output_exists",
        )


def _without(model: Model, *names: str) -> Model:
    return {name: value for name, value in model.items() if name not in names}
