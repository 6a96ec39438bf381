"""Long runs as the user sees them: progress, interruptions and a full disk."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from stancetree.batch.answers import Engine
from stancetree.batch.job import Job, Summary
from stancetree.cli.console import tell
from stancetree.errors import StancetreeError
from stancetree.progress import watched


def finish(job: Job, engine: Engine, pairs: int) -> Summary:
    if job.saved:
        tell(f"Resuming: {job.saved:,} of {pairs:,} pairs are done.")
    try:
        with closing(job.run(engine)) as steps:
            for _ in watched(steps, pairs, "Explaining", "pairs", done=job.saved):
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
