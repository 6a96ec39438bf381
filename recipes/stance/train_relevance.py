"""Distil MiniLM into two layers, in RUN/relevance. It needs no labels, and resumes if run again."""

import argparse
import logging
import random
from collections.abc import Iterable
from pathlib import Path

import corpora
import torch
from dataset import gather
from press import json_lines, labelled_articles

from stancetree.evaluation.parser.gum import read_gum
from stancetree.models.catalog import MINILM
from stancetree.models.relevance import DISTILLED_GRAPH, DISTILLED_WEIGHTS, Embedder
from stancetree.runtime.tokenizer import Tokenizer
from stancetree.text.sentences import split_sentences
from stancetree.training.relevance.loop import Lesson, closeness, distil, write_distilled
from stancetree.training.relevance.network import TokenStates

log = logging.getLogger(__name__)

_LAYERS = (0, 5)
_STEPS = 2_400
_IN_A_BATCH = {"press": 210, "other": 80, "claims": 50}
_LONGEST = 256  # tokens, as in use
_DEV_SENTENCES = 400


def sentences(texts: Iterable[str]) -> set[str]:
    return {text[own.start : own.end] for text in texts for own in split_sentences(text)}


def training_texts(data: Path) -> dict[str, list[str]]:
    """Every subject is welcome, but no sentence of a dev or test article, even in a reprint."""
    held_out = [
        *labelled_articles(data, "dev"),
        *labelled_articles(data, "test"),
        *(row for name in ("press", "rfd") for row in json_lines(data / name / "test.jsonl")),
    ]
    barred, barred_ids = sentences(row["text"] for row in held_out), {r["id"] for r in held_out}
    press = json_lines(data / "press" / "articles.jsonl.gz")
    press = [row for row in press if row["id"] not in barred_ids]
    dataset = gather(data)
    samples = [sample for own in dataset.train.values() for sample in own]
    samples += corpora.idebate(data) + corpora.politihop(data)
    found = {
        "press": sentences(row["text"] for row in press),
        "other": {line.text for sample in samples for line in sample.lines}
        | {argument for own in dataset.arguments.values() for argument, _ in own}
        | sentences(document.gold.text for document in read_gum(data / "gum", "train")),
        "claims": {*dataset.arguments, *(sample.claim for sample in samples)}
        | {pair["claim"] for row in labelled_articles(data, "train") for pair in row["pairs"]}
        | {row["title"] for row in press},
    }
    chance = random.Random(0)
    kept = {kind: sorted(own - barred) for kind, own in found.items()}
    return {kind: chance.sample(own, len(own)) for kind, own in kept.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("run", type=Path, help="the folder in which to keep the run's state")
    options = parser.parse_args()
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")

    torch.set_num_threads(1)  # the loop gives each core its own part of a batch
    torch.set_flush_denormal(True)
    texts, teacher, tokenizer = training_texts(options.data), Embedder("int8"), Tokenizer(MINILM)
    log.info("Texts: %s", {kind: len(own) for kind, own in texts.items()})

    def taught(batch: list[str]) -> list[Lesson]:
        ids = ([tokenizer.cls, *own.ids, tokenizer.sep] for own in tokenizer.encode(batch))
        lessons = map(Lesson, ids, teacher.encode(batch))
        return [own for own in lessons if 2 < len(own.ids) <= _LONGEST]

    def draw(step: int) -> list[Lesson]:
        batch = [
            texts[kind][at % len(texts[kind])]
            for kind, count in _IN_A_BATCH.items()
            for at in range(step * count, (step + 1) * count)
        ]
        return taught(batch)

    network, folder = TokenStates(_LAYERS), options.run / "relevance"
    distil(network, draw, steps=_STEPS, checkpoint=options.run / "relevance.safetensors")
    write_distilled(network, folder / DISTILLED_GRAPH, folder / DISTILLED_WEIGHTS)
    dev = sorted(sentences(row["text"] for row in labelled_articles(options.data, "dev")))
    with torch.no_grad():
        found = closeness(network, taught(random.Random(0).sample(dev, _DEV_SENTENCES)))
    log.info("On dev: states' error %.3f, cosine %.3f", *found)


if __name__ == "__main__":
    main()
