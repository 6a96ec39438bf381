"""A scorer's answers, kept on disk so that a grid of experiments pays for each only once."""

import hashlib
import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from time import process_time

from stancetree.errors import InputError
from stancetree.models.scorers.loading import CheckedScorer

_TABLE = "scores_v1"


class ScoreCache:
    """Holds digests, never text. `seconds` counts what the scores served so far first cost."""

    def __init__(self, scorer: CheckedScorer, database: sqlite3.Connection) -> None:
        self._scorer, self._database = scorer, database
        self.seconds = 0.0
        database.execute(f"CREATE TABLE IF NOT EXISTS {_TABLE} (key PRIMARY KEY, score, seconds)")

    def score(self, claim: str, units: Sequence[str]) -> list[float]:
        keys = {unit: self._key(claim, unit) for unit in units}
        query = f"SELECT score, seconds FROM {_TABLE} WHERE key = ?"
        rows = {unit: self._database.execute(query, [key]).fetchone() for unit, key in keys.items()}
        if new := [unit for unit, row in rows.items() if row is None]:
            started = process_time()
            scores = self._scorer.score(claim, new)
            each = (process_time() - started) / len(new)
            rows |= {unit: (score, each) for unit, score in zip(new, scores, strict=True)}
            with self._database:
                self._database.executemany(
                    f"INSERT OR REPLACE INTO {_TABLE} VALUES (?, ?, ?)",
                    [(keys[unit], *rows[unit]) for unit in new],
                )
        self.seconds += sum(seconds for _, seconds in rows.values())
        return [rows[unit][0] for unit in units]

    def _key(self, claim: str, unit: str) -> bytes:
        return hashlib.sha256(json.dumps([self._scorer.identity, claim, unit]).encode()).digest()


@contextmanager
def open_cache(scorer: CheckedScorer, path: Path) -> Iterator[ScoreCache]:
    """A scorer that states no revision may change unseen, so its scores last for one run only."""
    try:
        with closing(sqlite3.connect(path if scorer.identity["revision"] else ":memory:")) as store:
            yield ScoreCache(scorer, store)
    except sqlite3.Error as error:
        raise InputError(
            f"Cannot keep scores in {path}: {error}. Name another file with --cache.", "bad_cache"
        ) from error
