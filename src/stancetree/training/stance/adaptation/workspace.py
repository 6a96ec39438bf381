"""The output folder: which run it belongs to, that run's working files, and at last its model."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from stancetree.errors import InputError
from stancetree.models.stance.folder import StanceFolder

FORMAT = 1
_RECORD, _UNFINISHED = "training.json", "stance-checkpoints"


@dataclass(frozen=True)
class Workspace:
    """`run` holds all that the outcome depends on, under the names that a user knows."""

    path: Path
    run: dict[str, Any]

    @property
    def unfinished(self) -> Path:
        return self.path / _UNFINISHED

    def finished_report(self) -> dict[str, Any] | None:
        """Return the report if this run has ended. Refuse a folder that is not this run's."""
        record = self.path / _RECORD
        if not record.exists():
            if self.path.is_file() or any(p != self.unfinished for p in self.path.glob("*")):
                raise InputError(
                    f"{self.path} holds other files. Choose a new or empty folder.", "bad_output"
                )
            return None
        try:
            stored = json.loads(record.read_bytes())
            if stored["format"] != FORMAT:
                raise ValueError(stored["format"])
            changed = [name for name, value in self.run.items() if stored["run"][name] != value]
            report: dict[str, Any] | None = stored["report"]
        except (KeyError, TypeError, ValueError) as error:
            raise InputError(
                f"{record} is damaged, or from another version. Choose a new output folder.",
                "stale_checkpoint",
            ) from error
        if changed:
            raise InputError(
                f"{self.path} holds {'a finished' if report else 'an unfinished'} run with a "
                f"different {' and '.join(changed)}. Choose a new output folder"
                f"{'' if report else ', or resume with the same table and options'}.",
                "stale_checkpoint",
            )
        return report

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Mark the folder as this run's, and keep any other process out of it meanwhile."""
        lock = FileLock(self.unfinished / "lock", timeout=0)
        try:
            self.unfinished.mkdir(parents=True, exist_ok=True)
            lock.acquire()
        except Timeout as error:
            message = f"Another run is writing {self.path}. Wait for it, or stop it."
            raise InputError(message, "output_busy") from error
        except OSError as error:
            message = f"Cannot write to {self.path}: {error.strerror}."
            raise InputError(message, "bad_output") from error
        try:
            self._record(None)
            yield
        finally:
            lock.release()
        shutil.rmtree(self.unfinished)

    def publish(self, model: StanceFolder, report: dict[str, Any]) -> None:
        """Write the manifest after the weights: until it is there, `--model` refuses the folder."""
        for part in (model.graph, model.adapter):
            shutil.copyfile(part, self.path / part.name)
        replace(model, path=self.path).write_manifest()
        self._record(report)

    def _record(self, report: dict[str, Any] | None) -> None:
        partial = (self.unfinished / _RECORD).with_suffix(".partial")
        record = {"format": FORMAT, "run": self.run, "report": report}
        partial.write_text(json.dumps(record, indent=2) + "\n", encoding="utf-8")
        partial.replace(self.path / _RECORD)
