"""`stancetree train stance`."""

import json
import logging
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from stancetree.cli.console import tell
from stancetree.cli.options import Format
from stancetree.errors import InputError, StancetreeError
from stancetree.extras import require_extra
from stancetree.training.stance.adaptation.settings import Settings


def train_stance(
    table: Annotated[Path, Argument(help="A table with claim, text and label.")],
    output: Annotated[
        Path,
        Option("--output", "-o", metavar="DIR", help="A new folder, or that of a run to resume."),
    ],
    model: Annotated[
        str | None, Option(metavar="fast|DIR", help="Start from this, not the default model.")
    ] = None,
    test: Annotated[
        Path | None,
        Option(metavar="TABLE", help="Report on this table, in place of held-out rows."),
    ] = None,
    bodies: Annotated[
        Path | None, Option(help="The articles of FNC-style tables, by Body ID.")
    ] = None,
    sample: Annotated[
        int, Option(min=20, metavar="N", help="Use at most this many rows of a table, at random.")
    ] = 5_000,
    epochs: Annotated[int, Option(min=1, help="Passes over the training rows.")] = Settings.epochs,
    learning_rate: Annotated[
        float, Option(help="The peak learning rate.")
    ] = Settings.learning_rate,
    seed: Annotated[int, Option(help="The seed for the order of training.")] = Settings.seed,
    device: Annotated[
        Literal["cpu", "cuda"] | None,
        Option(help="Where to train.", show_default="cuda, if it works"),
    ] = None,
    output_format: Format = "text",
) -> None:
    """Adapt the stance model to your own labelled articles, for `--model DIR`."""
    require_extra("torch", "Training")
    if not 0 < learning_rate <= 0.01:
        raise InputError(
            f"--learning-rate must be over 0 and at most 0.01, got {learning_rate}.", "bad_option"
        )
    from stancetree.evaluation.corpora import read_examples
    from stancetree.models.stance.folder import StanceFolder
    from stancetree.training.stance.adaptation.split import split_table

    start = StanceFolder.open(model)
    examples = read_examples(table, bodies)
    split = split_table(examples, read_examples(test, bodies) if test else None, most_rows=sample)

    from stancetree.runtime.devices import torch_device
    from stancetree.training.stance import loop
    from stancetree.training.stance.adaptation.run import adapt
    from stancetree.training.stance.adaptation.summary import render_summary

    loop.log.setLevel(logging.WARNING)  # its terms of the loss mean little without sentence labels
    settings = Settings(epochs, learning_rate, seed, torch_device(device))
    try:
        report = adapt(split, start, output, settings)
    except KeyboardInterrupt:
        raise StancetreeError("Stopped. Run the same command to resume.", "interrupted") from None
    print(json.dumps(report, indent=2) if output_format == "json" else render_summary(report))
    tell(f"To run the adapted model, pass --model {'./' * (str(output) == 'fast')}{output}")
