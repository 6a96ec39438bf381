"""`stancetree batch`."""

import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from time import monotonic
from typing import Annotated, Literal

from typer import Argument, Exit, Option

from stancetree.batch.answers import Engine, Worker
from stancetree.batch.inputs import read_claims, read_rows
from stancetree.batch.job import Job, Settings, Summary, check_output
from stancetree.batch.ledger import Ledger
from stancetree.batch.plan import Plan, Size
from stancetree.batch.ray_engine import RayEngine
from stancetree.batch.ray_session import check_address
from stancetree.cli.console import progress, tell
from stancetree.cli.options import Sentences, with_detector
from stancetree.detector import Detector
from stancetree.errors import InputError, StancetreeError

_table = partial(Option, rich_help_panel="Claims and columns")
_ray = partial(Option, rich_help_panel="Ray")
_SECONDS_BETWEEN_LOG_LINES = 30


@with_detector
def batch(
    load_detector: partial[Detector],
    table: Annotated[
        Path,
        Argument(help="CSV, TSV, JSON, JSON Lines, Parquet or xlsx: claim, text, and maybe id."),
    ],
    output: Annotated[
        Path, Option("--output", "-o", help="The .csv, .jsonl or .parquet file to write.")
    ],
    claim: Annotated[
        list[str] | None, _table(metavar="TEXT", help="Ask this of every row. May be repeated.")
    ] = None,
    claims: Annotated[
        Path | None, _table(metavar="FILE", help="Ask each of these, one a line, of every row.")
    ] = None,
    claim_column: Annotated[
        str | None, _table(metavar="NAME", help="The column that holds the claims.")
    ] = None,
    text_column: Annotated[
        str | None, _table(metavar="NAME", help="The column that holds the articles.")
    ] = None,
    sample: Annotated[
        int | None,
        Option(min=1, metavar="N", help="Run N random rows, and project the whole job's time."),
    ] = None,
    brief: Annotated[
        bool, Option("--brief", help="Leave the article's text and units out of the output.")
    ] = False,
    overwrite: Annotated[
        bool, Option("--overwrite", help="Replace the output if it exists.")
    ] = False,
    sentences: Sentences = 3,
    engine: Annotated[
        Literal["local", "ray"] | None,
        _ray(help="Work in this process, or on Ray.", show_default="local"),
    ] = None,
    ray_address: Annotated[
        str | None, _ray(metavar="HOST:PORT|auto", help="Join this cluster. Implies --engine ray.")
    ] = None,
    workers: Annotated[
        int | None,
        _ray(min=1, metavar="N", help="How many models run at once.", show_default="all that fit"),
    ] = None,
    worker_cpus: Annotated[
        int | None, _ray(min=1, metavar="N", help="CPUs, and threads, for each.", show_default="1")
    ] = None,
) -> None:
    """Explain every row of a table. If it is stopped, the same command resumes."""
    on_ray = _uses_ray(engine, ray_address, sized=bool(workers or worker_cpus))
    asked = read_claims(claim or [], claims)
    rows = read_rows(table, claim_column, text_column, has_claims=not asked)
    options = {**load_detector.keywords}
    if options.get("method") == "default":
        del options["method"]
    settings = Settings(asked, sample, sentences, brief, options)

    def start_engine() -> Engine:
        # Ray's workers load their own, but a bad option or a failed download is best met here.
        local = Worker(load_detector, sentences)
        if on_ray:
            return RayEngine(load_detector, sentences, ray_address, workers, worker_cpus or 1)
        return local

    with _storage_errors(output):
        check_output(output, [table, claims or table], sentences, overwrite=overwrite)
        with closing(Plan(rows, asked)) as plan, closing(Ledger(output)) as ledger:
            whole = plan.size()
            if sample:
                plan.keep_sample(sample)
            job, size = Job(plan, ledger, output, settings, overwrite=overwrite), plan.size()
            done = "was already finished" if job.summary else "is finished"
            summary = job.summary or _watch(job, start_engine(), size.pairs)
    tell(f"{output} {done}: {summary.explained:,} explained, {summary.failed:,} failed.")
    if sample and size.pairs:
        tell(_projection(summary.seconds, size, whole, on_ray=on_ray))
    if summary.failed:
        tell(f"The first to fail was {summary.first_failure}")
        tell(f"Every failed row is in {output}, with its cause under `error`.")
        raise Exit(1)


def _uses_ray(engine: str | None, address: str | None, *, sized: bool) -> bool:
    if engine != "ray" and (engine or not address):
        if address or sized:
            raise InputError(
                "--ray-address, --workers and --worker-cpus need --engine ray.", "bad_option"
            )
        return False
    if find_spec("ray") is None:
        raise InputError(
            "--engine ray needs the ray extra. In stancetree's source folder, run: "
            'pip install ".[ray]"',
            "missing_extra",
        )
    if address:
        check_address(address)
    return True


@contextmanager
def _storage_errors(output: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.DatabaseError) as error:
        cause = getattr(error, "strerror", None) or error
        raise StancetreeError(
            f"Cannot write {output} or its working files: {cause}. Check the permissions and free "
            "space of its folder and the temporary folder, and run the same command to resume.",
            "write_failed",
        ) from error


def _watch(job: Job, engine: Engine, pairs: int) -> Summary:
    """Run the job, with a bar in a terminal and now and then a line in a log."""
    if job.saved:
        tell(f"Resuming: {job.saved:,} of {pairs:,} pairs are done.")
    started = told = monotonic()
    try:
        with closing(job.run(engine)) as steps:
            for step, _ in enumerate(progress(steps, pairs - job.saved, "Explaining"), start=1):
                now = monotonic()
                if now - told > _SECONDS_BETWEEN_LOG_LINES and not sys.stderr.isatty():
                    left, told = (pairs - job.saved) * (now - started) / step, now
                    tell(f"{job.saved:,} of {pairs:,} pairs are done, about {_span(left)} left.")
    except KeyboardInterrupt:
        raise StancetreeError(
            f"Stopped with {job.saved:,} of {pairs:,} pairs done. Run the same command to resume.",
            "interrupted",
        ) from None
    assert job.summary
    return job.summary


def _projection(seconds: float, pilot: Size, whole: Size, *, on_ray: bool) -> str:
    pace = seconds / pilot.pairs
    message = (
        f"At {pace:.2g} seconds a pair, the whole job of {whole.pairs:,} pairs would take about "
        f"{_span(pace * whole.pairs)}{' on one worker' if on_ray else ''}."
    )
    if whole.pairs / whole.articles > 1.5 * pilot.pairs / pilot.articles:
        message += " Expect less, since an article that recurs is analysed only once."
    return message


def _span(seconds: float) -> str:
    """
    >>> _span(0.2), _span(100), _span(4_000), _span(400_000)
    ('2 seconds', '100 seconds', '67 minutes', '111 hours')
    """
    for unit, length in (("hours", 3_600), ("minutes", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:,.0f} {unit}"
    return f"{max(seconds, 2):.0f} seconds"
