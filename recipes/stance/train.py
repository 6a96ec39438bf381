"""Train the stance model's adapter. Run it again with the same arguments to resume."""

import argparse
import logging
from pathlib import Path

import torch
from curriculum import lessons
from material import gather

from stancetree.models.catalog import DEBERTA
from stancetree.models.tokenizer import Tokenizer
from stancetree.training.stance.loop import Schedule, train
from stancetree.training.stance.network import pretrained_encoder

SCHEDULE = Schedule(tokens=4_700_000, decay_from=2_000_000)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("checkpoint", type=Path, help="the file in which to keep the run's state")
    options = parser.parse_args()
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")

    material = gather(options.data)
    for name, found in material.train.items():
        logging.info(
            "%s: %d to train on, %d held out", name, len(found), len(material.dev.get(name, []))
        )
    torch.manual_seed(0)
    network = pretrained_encoder()
    network.adapt()
    train(network, Tokenizer(DEBERTA), lessons(material), SCHEDULE, options.checkpoint)


if __name__ == "__main__":
    main()
