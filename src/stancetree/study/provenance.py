"""What the `.progress` file beside a batch's output knows, and the output does not."""

import hashlib
import json
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any


def noted_model(output: Path) -> dict[str, Any] | None:
    """Return the model, which a CSV has no column for, if the note is of these very bytes."""
    if not (facts := _facts(output)):
        return None
    with output.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    return facts.get("model") if (facts.get("finished") or {}).get("digest") == digest else None


def is_unfinished(output: Path) -> bool:
    """A job that is running, or was killed, still has its notes in SQLite's log."""
    log, facts = Path(f"{output}.progress-wal"), _facts(output)
    return (log.is_file() and log.stat().st_size > 0) or (
        "job" in facts and "finished" not in facts
    )


def _facts(output: Path) -> dict[str, Any]:
    ledger = Path(f"{output}.progress").resolve()
    if not (ledger.is_file() and output.is_file()):
        return {}
    try:
        with closing(sqlite3.connect(f"{ledger.as_uri()}?immutable=1", uri=True)) as store:
            rows = store.execute("SELECT name, value FROM facts").fetchall()
    except sqlite3.DatabaseError:
        return {}
    return {name: json.loads(value) for name, value in rows}
