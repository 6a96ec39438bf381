"""Train the speaker tagger into RUN/speakers: first on `news`, and then on `columns` too."""

import argparse
import logging
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

import torch
from press import Row, labelled_articles
from safetensors.torch import load_file
from sklearn.metrics import f1_score
from state_cache import StateCache

from stancetree.evaluation.attributions import read_polnear
from stancetree.evaluation.examples import is_among
from stancetree.models.speakers.tagger import WEIGHTS
from stancetree.text.sentences import Sentence
from stancetree.training.speakers.examples import (
    UNKNOWN,
    Example,
    marked_examples,
    partly_labelled_examples,
)
from stancetree.training.speakers.loop import export_tagger, train_tagger, untrained_tagger
from stancetree.training.speakers.network import SpeakerNetwork

log = logging.getLogger(__name__)

_ONE_HELD_OUT_IN = 14
_PRESS_ARTICLES, _COLUMNS, _DEV_COLUMNS = 1_000, 1_500, 120


def known_speakers(row: Row, sentences: list[Sentence], *, conceded: bool) -> dict[int, bool]:
    """PolNeAR has no columns. Our labels say of some of their sentences whose words they are.

    A columnist's own concessions are `reported` too, so unless `conceded` is set, only those after
    a colon are taken for quotations.
    """

    def marked(*names: str) -> tuple[tuple[int, int], ...]:
        return tuple(span for pair in row["pairs"] for name in names for span in pair.get(name, ()))

    held, reported = marked("held_pro", "held_con"), marked("reported_pro", "reported_con")
    known, is_introduced = {}, False
    for sentence in sentences:
        span = (sentence.start, sentence.end)
        is_held, is_reported = is_among(span, held), is_among(span, reported)
        is_quoted = conceded or is_introduced or row["genre"] == "news"
        if is_held != is_reported and (is_held or is_quoted):
            known[sentence.start] = is_reported
        is_introduced = row["text"][sentence.end - 1] == ":" or (is_introduced and is_reported)
    return known


def press_examples(rows: Iterable[Row], cache: StateCache, *, conceded: bool) -> list[Example]:
    examples: list[Example] = []
    for row in rows:
        encoded = cache.encode(row["text"])
        known = known_speakers(row, [sentence for sentence, _ in encoded], conceded=conceded)
        examples += partly_labelled_examples(row["text"], encoded, known)
    return examples


def columns(data: Path, split: str, count: int, cache: StateCache) -> list[Example]:
    rows = (row for row in labelled_articles(data, split) if row["genre"] == "opinion")
    return press_examples(islice(rows, count), cache, conceded=True)


@torch.no_grad()
def found_by(network: SpeakerNetwork, example: Example) -> torch.Tensor:
    return network(**example.inputs | {"states": example.inputs["states"].float()})[1] > 0


def report(network: SpeakerNetwork, stories: list[Example], held_out: list[Example]) -> None:
    def answers(examples: list[Example]) -> tuple[torch.Tensor, torch.Tensor]:
        labels = torch.cat([own.attributed for own in examples])
        return labels, torch.cat([found_by(network, own) for own in examples])

    labels, found = answers(held_out)
    log.info(
        "F1 on held-out stories: %.3f. In columns, %.3f of held sentences are called someone "
        "else's, and %.3f of reported ones.",
        f1_score(*answers(stories)),
        *(found[labels == label].float().mean() for label in (0, 1)),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stage", choices=("news", "columns"))
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("run", type=Path, help="the folder in which to keep the run's state")
    options = parser.parse_args()
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")

    torch.set_flush_denormal(True)
    cache, folder = StateCache(options.run), options.run / "speakers"
    marked, held_out = [], []
    stories = read_polnear(options.data / "polnear" / "polnear.jsonl.gz", "train")
    for number, (text, attributions) in enumerate(stories):
        part = marked if number % _ONE_HELD_OUT_IN else held_out
        part.extend(marked_examples(text, cache.encode(text), attributions))
    dev = columns(options.data, "dev", _DEV_COLUMNS, cache)

    network = untrained_tagger()
    if options.stage == "news":
        rows = islice(labelled_articles(options.data, "train"), _PRESS_ARTICLES)
        partly = press_examples(rows, cache, conceded=False)
        plan = {"epochs": 3, "drawn": len(marked) // 3}
    else:
        network.load_state_dict(load_file(folder / WEIGHTS))
        report(network.eval(), held_out, dev)
        partly = columns(options.data, "train", _COLUMNS, cache)
        for own in partly:  # the first stage tells a quotation from a concession
            own.attributed[(own.attributed == 1) & ~found_by(network, own)] = UNKNOWN
        plan = {"epochs": 2, "drawn": len(marked), "peak_rate": 1.5e-3}
    log.info("%d marked passages, and %d partly labelled", len(marked), len(partly))
    train_tagger(
        network, marked, partly, **plan, after_epoch=lambda own: report(own, held_out, dev)
    )
    export_tagger(network, marked[0], folder)


if __name__ == "__main__":
    main()
