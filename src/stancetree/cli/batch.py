"""`stancetree batch`."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

from typer import Exit, Option

from stancetree.batch.answers import Engine, Worker
from stancetree.batch.claims import read_claims
from stancetree.batch.job import Job, Settings, check_output
from stancetree.batch.ledger import Ledger, ledger_path
from stancetree.batch.plan import Plan, Size, sampled
from stancetree.batch.ray_engine import RayEngine
from stancetree.batch.ray_session import check_address
from stancetree.cli.console import tell
from stancetree.cli.jobs import finish, storage_errors
from stancetree.cli.options import Corpora, Sentences, option_for, sparing, with_detector
from stancetree.cli.output import Overwrite
from stancetree.cli.review import MinConfidence
from stancetree.corpus.addresses import fetched
from stancetree.corpus.sources import read_corpora
from stancetree.corpus.tables import Row
from stancetree.detector import Detector
from stancetree.errors import InputError
from stancetree.extras import require_extra
from stancetree.progress import duration

_ray = partial(option_for, "Ray")


@with_detector
def batch(
    load_detector: partial[Detector],
    corpora: Corpora,
    output: Annotated[
        Path, Option("--output", "-o", help="The .csv, .jsonl or .parquet file to write.")
    ],
    claim: Annotated[
        list[str] | None, Option(metavar="TEXT", help="Ask this of every row. May be repeated.")
    ] = None,
    claims: Annotated[
        Path | None, Option(metavar="FILE", help="Ask each of these, one a line, of every row.")
    ] = None,
    claim_column: Annotated[
        str | None, Option(metavar="NAME", help="The column that holds the claims.")
    ] = None,
    text_column: Annotated[
        str | None, Option(metavar="NAME", help="The column that holds the articles.")
    ] = None,
    fetch: Annotated[
        bool, Option("--fetch", help="Read the web page of each row that has a url and no text.")
    ] = False,
    sample: Annotated[
        int | None,
        Option(min=1, metavar="N", help="Run N random rows, and project the whole job's time."),
    ] = None,
    brief: Annotated[
        bool, Option("--brief", help="Leave out the article's text and units, which is faster.")
    ] = False,
    overwrite: Overwrite = False,
    keep_answers: Annotated[
        bool,
        Option("--keep-answers", help="Resume a job that another model began, and do the rest."),
    ] = False,
    sentences: Sentences = 3,
    min_confidence: MinConfidence = None,
    engine: Annotated[
        Literal["local", "ray"] | None,
        Option(help="Work in this process, or on Ray.", show_default="local"),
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
    """Explain every article of a corpus. If it is stopped, the same command resumes."""
    on_ray = _uses_ray(engine, ray_address, sized=bool(workers or worker_cpus))
    asked = read_claims(claim or [], claims)
    if asked and claim_column is not None:
        raise InputError("Give --claim-column, or --claim and --claims, not both.", "bad_option")
    required = ["text"] if asked else ["claim", "text"]
    chosen = {"claim": claim_column, "text": text_column}
    articles = read_corpora(corpora, required, chosen, addresses=fetch)
    rows: Iterable[Row] = (article.as_row() for article in articles)
    settings = Settings(asked, sample, sentences, brief, load_detector.keywords, min_confidence)
    load_detector = sparing(load_detector, tree=output.suffix.lower() != ".csv", brief=brief)

    on_gpu = load_detector.keywords.get("device") == "cuda"
    load_here = load_detector
    if on_gpu and ray_address:  # the machine that sends out the work need not have a GPU
        precision = load_detector.keywords.get("precision", "fp32")
        load_here = partial(load_detector, device="cpu", precision=precision)

    def start_engine() -> Engine:
        # Ray's workers load their own, but a bad option or a failed download is best met here.
        local = Worker(load_here, sentences)
        if on_ray:
            return RayEngine(
                load_detector, sentences, ray_address, workers, worker_cpus or 1, on_gpu
            )
        return local

    with storage_errors(output):
        check_output(output, [*corpora, *filter(None, [claims])], sentences, overwrite=overwrite)
        if fetch:
            rows = _fetched(list(rows), output, sample, overwrite=overwrite)
        with closing(Plan(rows, asked)) as plan, closing(Ledger(output)) as ledger:
            whole = plan.size()
            if sample:
                plan.keep_sample(sample)
            job = Job(
                plan, ledger, output, settings, overwrite=overwrite, keep_answers=keep_answers
            )
            size = plan.size()
            if job.summary:
                job.provenance.check_finished(lambda: Worker(load_here, sentences).model())
            done = "was already finished" if job.summary else "is finished"
            summary = job.summary or finish(job, start_engine(), size.pairs)
    tell(f"{output} {done}: {summary.explained:,} explained, {summary.failed:,} failed.")
    if min_confidence is not None:
        tell(f"Marked for review, under `needs_review`: {summary.to_review:,}.")
    elif summary.to_review:
        tell(f"Not in English, so marked for review with a warning: {summary.to_review:,}.")
    if sample and size.pairs:
        tell(_projection(summary.seconds, size, whole, on_ray=on_ray))
    if summary.failed:
        tell(f"The first to fail was {summary.first_failure}")
        tell(f"Every failed row is in {output}, with its cause under `error`.")
        raise Exit(1)


def _fetched(
    rows: list[Row], output: Path, sample: int | None, *, overwrite: bool
) -> Iterator[Row]:
    from stancetree.corpus.crawler import store_path

    wanted = set(sampled(sample or len(rows), len(rows)))
    # A job that has begun must meet the same rows again, and so the same failures.
    retry = overwrite or not ledger_path(output).exists()
    return fetched(rows, wanted, store_path(output), retry=retry)


def _uses_ray(engine: str | None, address: str | None, *, sized: bool) -> bool:
    if engine != "ray" and (engine or not address):
        if address or sized:
            raise InputError(
                "--ray-address, --workers and --worker-cpus need --engine ray.", "bad_option"
            )
        return False
    require_extra("ray", "--engine ray")
    if address:
        check_address(address)
    return True


def _projection(seconds: float, pilot: Size, whole: Size, *, on_ray: bool) -> str:
    pace = seconds / pilot.pairs
    message = (
        f"At {pace:.2g} seconds a pair, the whole job of {whole.pairs:,} pairs would take about "
        f"{duration(pace * whole.pairs)}{' on one worker' if on_ray else ''}."
    )
    if whole.pairs / whole.articles > 1.5 * pilot.pairs / pilot.articles:
        message += " Expect less, since an article that recurs is analysed only once."
    return message
