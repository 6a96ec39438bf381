"""Train the discourse parser on GUM's train split, and write its graphs and weights."""

import argparse
import logging
from pathlib import Path

from stancetree.evaluation.parser.gum import read_gum
from stancetree.models.relevance import Embedder
from stancetree.training.parser.examples import make_example, syntax_classes
from stancetree.training.parser.export import export_parser
from stancetree.training.parser.loop import Settings, train_parser


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gum", type=Path, help="a copy of the GUM repository")
    parser.add_argument("output", type=Path, help="the folder to write")
    options = parser.parse_args()
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")

    documents = read_gum(options.gum, "train")
    embedder, classes = Embedder(), syntax_classes(documents)
    examples = [make_example(document, embedder, classes) for document in documents]
    export_parser(train_parser(examples, Settings()), options.output)


if __name__ == "__main__":
    main()
