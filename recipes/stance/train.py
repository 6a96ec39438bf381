"""Train one stage of the stance models. Run it again with the same arguments to resume."""

import argparse
import logging
from functools import partial
from pathlib import Path

import torch
from curriculum import FIRST_STAGE, SECOND_STAGE, samples
from dataset import Dataset, gather
from excerpts import Analyser
from press_curriculum import press_samples

from stancetree.models.catalog import DEBERTA
from stancetree.models.stance.folder import StanceFolder
from stancetree.models.stance.network import pretrained_encoder, trained_encoder
from stancetree.runtime.tokenizer import Tokenizer
from stancetree.training.stance.loop import Schedule, train

SCHEDULES = {
    "first": Schedule(tokens=4_700_000, decay_from=2_000_000),
    "second": Schedule(tokens=1_900_000, decay_from=800_000, peak=3e-4, batch_tokens=1_600),
    "press": Schedule(
        tokens=20_000_000, decay_from=18_000_000, peak=3.5e-4, batch_tokens=2_400, window_tokens=500
    ),
}


def first(dataset: Dataset, run: Path) -> None:
    network = pretrained_encoder()
    network.adapt()
    stream = samples(dataset, FIRST_STAGE, seed=0)
    train(network, Tokenizer(DEBERTA), stream, SCHEDULES["first"], run / "first.safetensors")


def second(dataset: Dataset, run: Path) -> None:
    """Go on from the first stage's model folder."""
    train(
        trained_encoder(StanceFolder.open(run / "first")),
        Tokenizer(DEBERTA),
        samples(dataset, SECOND_STAGE, seed=1),
        SCHEDULES["second"],
        run / "second.safetensors",
    )


def press(dataset: Dataset, run: Path, seen: int) -> None:
    """Go on from the second stage's model folder, on what the selector picks from real articles."""
    network = trained_encoder(StanceFolder.open(run / "second"))
    stream = press_samples(dataset, Analyser(run), seen)
    torch.set_num_threads(1)
    checkpoint = run / "press.safetensors"
    train(network, Tokenizer(DEBERTA), stream, SCHEDULES["press"], checkpoint, workers=2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stage", choices=SCHEDULES)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("run", type=Path, help="the folder in which to keep the run's state")
    parser.add_argument(
        "--seen", type=int, default=0, help="how many press articles the starting weights have read"
    )
    options = parser.parse_args()
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")

    dataset = gather(options.data)
    for name, found in dataset.train.items():
        logging.info(
            "%s: %d to train on, %d held out", name, len(found), len(dataset.dev.get(name, []))
        )
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    stages = {"first": first, "second": second, "press": partial(press, seen=options.seen)}
    stages[options.stage](dataset, options.run)


if __name__ == "__main__":
    main()
