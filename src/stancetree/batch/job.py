"""A table's rows to output records: a result for each, or the reason that there is none."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from stancetree.batch.tables import Row
from stancetree.detector import Detector
from stancetree.errors import InputError, StancetreeError
from stancetree.result import SCHEMA


def explain_rows(
    detector: Detector, rows: Iterable[Row], *, sentences: int
) -> Iterator[dict[str, Any]]:
    """Yield a record for each row, in order. A row without an id is named by its place, from 1."""
    for place, row in enumerate(rows, start=1):
        given = row.fields.get("id")
        record = {
            "schema": SCHEMA,
            "id": str(place if given in (None, "") else given),
            "input": row.others,
        }
        claim, text = row.fields.get("claim"), row.fields.get("text")
        try:
            if row.problem:
                raise row.problem
            record |= detector.explain(
                row.fields["claim"], row.fields["text"], sentences=sentences
            ).to_dict()
        except StancetreeError as error:
            record |= {
                "claim": claim,
                "text": text,
                "error": {"code": error.code, "message": str(error)},
            }
        yield record


def check_output(output: Path, table: Path, *, overwrite: bool) -> None:
    if output.suffix.lower() != ".jsonl":
        raise InputError(f"The output must be a .jsonl file, not {output.name}.", "bad_output")
    if not output.parent.is_dir() or output.is_dir():
        raise InputError(
            f"Cannot write {output}: it is not a file in an existing folder.", "bad_output"
        )
    if output.exists() and output.samefile(table):
        raise InputError(f"{output} is the input. Write the output to another file.", "bad_output")
    if output.exists() and output.stat().st_size and not overwrite:
        raise InputError(f"{output} exists. Pass --overwrite to replace it.", "output_exists")


def write_records(records: Iterable[dict[str, Any]], output: Path) -> int:
    """Write JSON Lines, each as soon as it is ready, and return how many rows failed."""
    failed = 0
    try:
        with output.open("w", encoding="utf-8", newline="\n", buffering=1) as file:
            for record in records:
                file.write(json.dumps(record) + "\n")
                failed += "error" in record
    except OSError as error:
        raise StancetreeError(
            f"Cannot write {output}: {error.strerror}.", "write_failed"
        ) from error
    return failed
