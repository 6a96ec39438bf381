"""The `.progress` file: which job an output belongs to, and every answer until it is finished."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from stancetree.batch.answers import Answer
from stancetree.errors import InputError

FORMAT = 1
_TABLES = f"""
    BEGIN;
    CREATE TABLE IF NOT EXISTS facts (name TEXT PRIMARY KEY, value TEXT);
    CREATE TABLE IF NOT EXISTS answers (place INTEGER PRIMARY KEY, seconds REAL, outcome TEXT);
    PRAGMA user_version = {FORMAT};
    COMMIT;
"""


def ledger_path(output: Path) -> Path:
    return output.with_name(f"{output.name}.progress")


class Ledger:
    """Each change is on disk before the call returns. It is locked until closed, or until the
    process dies, so that two runs cannot share an output.
    """

    def __init__(self, output: Path) -> None:
        self.path = ledger_path(output)
        self._store = sqlite3.connect(self.path, timeout=0.5, isolation_level=None)
        try:
            self._lock(output)
        except BaseException:
            self._store.close()
            raise

    def _lock(self, output: Path) -> None:
        foreign = InputError(
            f"{self.path} is damaged, or is not a progress file that this version of stancetree "
            "can read. Move it away, or write to another output.",
            "bad_progress",
        )
        try:
            # Taking the write lock first lets exactly one of two simultaneous runs win.
            self._store.executescript("BEGIN EXCLUSIVE; PRAGMA locking_mode = EXCLUSIVE; COMMIT")
            is_new = not self._one("SELECT count(*) FROM sqlite_master")
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorname.startswith("SQLITE_BUSY"):
                message = f"Another run is writing {output}. Wait for it, or stop it."
                raise InputError(message, "output_busy") from error
            raise error if isinstance(error, sqlite3.OperationalError) else foreign from None
        if not is_new and self._one("PRAGMA user_version") != FORMAT:
            raise foreign
        self._store.executescript(f"PRAGMA journal_mode = WAL; {_TABLES}")

    def close(self) -> None:
        """A run that never began its job leaves no file behind."""
        with closing(self._store):
            is_unused = self.fact("job") is None
        if is_unused:
            self.path.unlink(missing_ok=True)

    def fact(self, name: str) -> Any:
        return json.loads(self._one("SELECT value FROM facts WHERE name = ?", name) or "null")

    def note(self, name: str, value: Any) -> None:
        self._store.execute("REPLACE INTO facts VALUES (?, ?)", [name, json.dumps(value)])

    def save(self, answer: Answer) -> None:
        values = [answer.place, answer.seconds, json.dumps(answer.outcome)]
        self._store.execute("REPLACE INTO answers VALUES (?, ?, ?)", values)

    def has(self, place: int) -> bool:
        return bool(self._one("SELECT 1 FROM answers WHERE place = ?", place))

    def outcome(self, place: int) -> Any:
        return json.loads(self._one("SELECT outcome FROM answers WHERE place = ?", place) or "null")

    def count(self) -> int:
        return int(self._one("SELECT count(*) FROM answers"))

    def seconds(self) -> float:
        return float(self._one("SELECT total(seconds) FROM answers"))

    def replace(self, facts: dict[str, Any]) -> None:
        """In one step, drop every answer and keep only these facts."""
        with self._store:
            self._store.executescript("BEGIN; DELETE FROM answers; DELETE FROM facts")
            for name, value in facts.items():
                self.note(name, value)
        self._store.execute("VACUUM")

    def _one(self, query: str, *values: Any) -> Any:
        row = self._store.execute(query, values).fetchone()
        return row[0] if row else None
