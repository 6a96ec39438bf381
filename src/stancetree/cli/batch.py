"""`stancetree batch`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from stancetree.batch.job import check_output, explain_rows, write_records
from stancetree.batch.tables import read_table
from stancetree.cli.console import progress, tell
from stancetree.cli.options import LoadDetector, Sentences, with_detector


@with_detector
def batch(
    load_detector: LoadDetector,
    table: Annotated[
        Path, Argument(help="JSON Lines, CSV or TSV, with claim, text and optionally id.")
    ],
    output: Annotated[Path, Option("--output", "-o", help="The .jsonl file to write.")],
    overwrite: Annotated[
        bool, Option("--overwrite", help="Replace the output if it exists.")
    ] = False,
    sentences: Sentences = 3,
) -> None:
    """Explain every row of a table. A bad row gets an error record, and the rest go on."""
    rows = list(read_table(table, ["claim", "text"], ["id"]))
    check_output(output, table, overwrite=overwrite)
    records = explain_rows(load_detector(), rows, sentences=sentences)
    failed = write_records(progress(records, len(rows), "Explaining"), output)
    tell(f"Wrote {output}: {len(rows) - failed:,} explained, {failed:,} failed.")
    if failed:
        raise Exit(1)
