"""Long runs as the user sees them: progress, interruptions and a full disk."""

import sqlite3
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from time import monotonic
from typing import TypeVar

from stancetree.batch.answers import Engine
from stancetree.batch.job import Job, Summary
from stancetree.cli.console import progress, tell
from stancetree.errors import StancetreeError

_SECONDS_BETWEEN_LOG_LINES = 30
_Step = TypeVar("_Step")


def watched(steps: Iterable[_Step], pairs: int, done: int = 0) -> Iterator[_Step]:
    """Show a bar in a terminal, and now and then a line in a log. Each step is one pair."""
    started = told = monotonic()
    for count, step in enumerate(progress(steps, pairs - done, "Explaining"), start=1):
        now = monotonic()
        if now - told > _SECONDS_BETWEEN_LOG_LINES and not sys.stderr.isatty():
            left, told = (pairs - done - count) * (now - started) / count, now
            tell(f"{done + count:,} of {pairs:,} pairs are done, about {duration(left)} left.")
        yield step


def finish(job: Job, engine: Engine, pairs: int) -> Summary:
    if job.saved:
        tell(f"Resuming: {job.saved:,} of {pairs:,} pairs are done.")
    try:
        with closing(job.run(engine)) as steps:
            for _ in watched(steps, pairs, job.saved):
                pass
    except KeyboardInterrupt:
        raise StancetreeError(
            f"Stopped with {job.saved:,} of {pairs:,} pairs done. Run the same command to resume.",
            "interrupted",
        ) from None
    assert job.summary
    return job.summary


@contextmanager
def storage_errors(output: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.DatabaseError) as error:
        cause = getattr(error, "strerror", None) or error
        raise StancetreeError(
            f"Cannot write {output} or its working files: {cause}. Check the permissions and free "
            "space of its folder and the temporary folder, and run the same command to resume.",
            "write_failed",
        ) from error


def duration(seconds: float) -> str:
    """
    >>> duration(0.2), duration(100), duration(4_000), duration(400_000)
    ('2 seconds', '100 seconds', '67 minutes', '111 hours')
    """
    for unit, length in (("hours", 3_600), ("minutes", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:,.0f} {unit}"
    return f"{max(seconds, 2):.0f} seconds"
