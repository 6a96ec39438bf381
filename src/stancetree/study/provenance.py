"""The model behind a batch's CSV, which has no column for it."""

import hashlib
import json
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any


def noted_model(output: Path) -> dict[str, Any] | None:
    """Return what the `.progress` file beside an output notes, if it is of these very bytes."""
    ledger = output.resolve().with_name(f"{output.name}.progress")
    if not (ledger.is_file() and output.is_file()):
        return None
    try:
        with closing(sqlite3.connect(f"{ledger.as_uri()}?immutable=1", uri=True)) as store:
            rows = store.execute("SELECT name, value FROM facts").fetchall()
    except sqlite3.DatabaseError:
        return None
    facts = {name: json.loads(value) for name, value in rows}
    with output.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    return facts.get("model") if (facts.get("finished") or {}).get("digest") == digest else None
