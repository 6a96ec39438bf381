"""`stancetree train memnet`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from stancetree.extras import require_extra


def train_memnet(
    table: Annotated[Path, Argument(help="A table with claim, text and label.")],
    output: Annotated[
        Path,
        Option(
            "--output",
            "-o",
            metavar="DIR",
            help="The model's folder. A run that was cut short resumes from it.",
        ),
    ],
    bodies: Annotated[
        Path | None, Option(help="The articles of an FNC-style table, by Body ID.")
    ] = None,
    variant: Annotated[
        Literal["plain", "dot", "tf"],
        Option(help="Similarity matrices, dot products, or matrices and bags of words."),
    ] = "tf",
    vectors: Annotated[
        Path | None,
        Option(
            metavar="FILE",
            help="Word vectors in GloVe's text format, in place of those derived from MiniLM.",
        ),
    ] = None,
    epochs: Annotated[int, Option(min=1, help="Train for at most this many epochs.")] = 20,
    patience: Annotated[
        int, Option(min=1, help="Stop after this many epochs with no gain on held-out stories.")
    ] = 3,
    seed: Annotated[
        int, Option(min=0, max=2**32, help="The seed for first weights, sampling and dropout.")
    ] = 0,
    device: Annotated[Literal["cpu", "cuda"], Option(help="Where to train.")] = "cpu",
) -> None:
    """Train a memory network, for `--method memnet --model DIR`."""
    require_extra("torch", "Training")
    from stancetree.evaluation.corpora import read_examples

    examples = read_examples(table, bodies)

    from stancetree.runtime.devices import torch_device
    from stancetree.training.memnet.loop import Schedule
    from stancetree.training.memnet.train import train

    schedule = Schedule(seed, epochs, patience, torch_device(device))
    best = train(examples, output, variant=variant, schedule=schedule, glove=vectors)
    print(
        f"Wrote epoch {best.epoch} to {output}. On held-out stories: "
        f"FNC score {best.fnc_score:.1f}, macro-F1 {best.macro_f1:.1f}."
    )
