"""Train the speaker tagger on PolNeAR's train split, and write it to RUN/speakers."""

import argparse
import logging
from itertools import islice
from pathlib import Path

import torch
from press import Row, labelled_articles
from sklearn.metrics import f1_score
from state_cache import StateCache

from stancetree.evaluation.attributions import read_polnear
from stancetree.evaluation.examples import is_among
from stancetree.text.sentences import Sentence
from stancetree.training.speakers.examples import marked_examples, partly_labelled_examples
from stancetree.training.speakers.loop import export_tagger, train_tagger
from stancetree.training.speakers.network import SpeakerNetwork

_EPOCHS = 3
_ONE_HELD_OUT_IN = 14
_PRESS_ARTICLES = 1_000


def known_speakers(row: Row, sentences: list[Sentence]) -> dict[int, bool]:
    """PolNeAR has no columns. Our labels say of some of their sentences whose words they are."""

    def marked(*names: str) -> tuple[tuple[int, int], ...]:
        return tuple(span for pair in row["pairs"] for name in names for span in pair.get(name, ()))

    held, reported = marked("held_pro", "held_con"), marked("reported_pro", "reported_con")
    known, is_introduced = {}, False
    for sentence in sentences:
        span = (sentence.start, sentence.end)
        is_held, is_reported = is_among(span, held), is_among(span, reported)
        # A columnist's own concessions are `reported` too. Those after a colon are quotations.
        if is_held != is_reported and (is_held or is_introduced or row["genre"] == "news"):
            known[sentence.start] = is_reported
        is_introduced = row["text"][sentence.end - 1] == ":" or (is_introduced and is_reported)
    return known


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("run", type=Path, help="the folder in which to keep the run's state")
    options = parser.parse_args()
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")

    torch.set_flush_denormal(True)
    cache = StateCache(options.run)
    marked, held_out, partly = [], [], []
    stories = read_polnear(options.data / "polnear" / "polnear.jsonl.gz", "train")
    for number, (text, attributions) in enumerate(stories):
        part = marked if number % _ONE_HELD_OUT_IN else held_out
        part.extend(marked_examples(text, cache.encode(text), attributions))
    for row in islice(labelled_articles(options.data, "train"), _PRESS_ARTICLES):
        encoded = cache.encode(row["text"])
        known = known_speakers(row, [sentence for sentence, _ in encoded])
        partly += partly_labelled_examples(row["text"], encoded, known)
    logging.info("%d marked passages, and %d partly labelled", len(marked), len(partly))

    @torch.no_grad()
    def report(network: SpeakerNetwork) -> None:
        inputs = (own.inputs | {"states": own.inputs["states"].float()} for own in held_out)
        found = torch.cat([network(**own)[1] for own in inputs]) > 0
        score = f1_score(torch.cat([own.attributed for own in held_out]), found)
        logging.info("F1 on held-out stories: %.3f", score)

    network = train_tagger(marked, partly, epochs=_EPOCHS, after_epoch=report)
    export_tagger(network, marked[0], options.run / "speakers")


if __name__ == "__main__":
    main()
