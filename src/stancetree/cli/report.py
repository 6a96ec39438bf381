"""`stancetree report`."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option

from stancetree.cli.console import text_from
from stancetree.cli.output import Output, OutputFile, Overwrite
from stancetree.errors import InputError
from stancetree.readers.files import read_text
from stancetree.render.formats import written
from stancetree.render.saved import open_saved

_Format = Literal["html", "markdown", "text"]
_NOT_SPACE = re.compile(r"\S")


def report(
    saved: Annotated[
        str | None,
        Argument(
            help="The JSON of explain or compare, or the JSON Lines of batch. "
            "Standard input if left out or -."
        ),
    ] = None,
    row_id: Annotated[
        str | None, Option("--id", metavar="ID", help="Which row of a batch's output.")
    ] = None,
    output_format: Annotated[
        _Format | None, Option("--format", help="How to print the report.", show_default="html")
    ] = None,
    output: OutputFile = None,
    overwrite: Overwrite = False,
) -> None:
    """Turn a saved result or comparison into a report, with no model loaded."""
    out = Output(output, [saved], overwrite=overwrite)
    stored = _chosen(_objects(_text(saved)), row_id)
    if isinstance(error := stored.get("error"), dict):
        raise InputError(f"That row has no result. {error.get('message')}", "bad_result")
    out.write(written(open_saved(stored), output_format or out.format_among(_Format, "html")))


def _text(saved: str | None) -> str:
    # A batch's output may be far over the limit for an article file.
    return text_from(saved) if saved is None or saved == "-" else read_text(Path(saved))


def _objects(text: str) -> Iterator[dict[str, Any]]:
    """Yield JSON objects that follow one another, each on one line or many."""
    decoder, at = json.JSONDecoder(), 0
    while start := _NOT_SPACE.search(text, at):
        try:
            stored, at = decoder.raw_decode(text, start.start())
        except (ValueError, RecursionError) as error:
            raise InputError(f"The saved result is not JSON: {error}.", "bad_result") from error
        if not isinstance(stored, dict):
            raise InputError("The saved result is not a JSON object.", "bad_result")
        yield stored


def _chosen(objects: Iterator[dict[str, Any]], row_id: str | None) -> dict[str, Any]:
    found = list(islice((own for own in objects if row_id in (None, own.get("id"))), 2))
    which = "" if row_id is None else f" with the id {row_id!r}"
    if not found:
        raise InputError(f"There is no saved result{which}.", "bad_result")
    if len(found) > 1:
        remedy = "Choose one with --id." if row_id is None else "Pipe in just one line."
        raise InputError(f"There are several saved results{which}. {remedy}", "bad_option")
    return found[0]
