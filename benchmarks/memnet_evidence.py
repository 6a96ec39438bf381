"""The memory network's evidence on op-eds: python benchmarks/memnet_evidence.py DATA/rfd/test.jsonl

A cell is the share of articles whose quotation at that rank lies in a key sentence. The ranking
is scored whatever the verdict, though a result shows no evidence when it is `unrelated`.

Key sentences are model-labelled, and a snippet counts if its sentence does. Mohtarami et al. (2018)
had people judge snippets from news, so their figures are not comparable.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import get_args

import numpy as np
from figures import print_table

from stancetree.evaluation.corpora import read_examples
from stancetree.evaluation.examples import Example, is_among
from stancetree.methods.memnet.evidence import Grain, rank_evidence
from stancetree.methods.memnet.method import MemnetMethod
from stancetree.text.paragraphs import Span

RANKS = 5


def rankings(method: MemnetMethod, example: Example) -> Iterator[tuple[str, Iterable[Span]]]:
    article, response = method.read(example.claim, example.text)
    for name, similarities in (("P_cnn", response.cnn), ("P_lstm", response.lstm)):
        for grain in get_args(Grain):
            quotations = rank_evidence(
                example.text,
                article.sentences,
                article.paragraphs,
                similarities=similarities,
                ngram_scores=response.ngrams,
                grain=grain,
            )
            yield f"`{grain}`, by {name}", [(found.start, found.end) for found in quotations]
    spans = [(sentence.start, sentence.end) for sentence in article.sentences]
    yield "the first sentences", spans
    chance = np.random.default_rng(len(example.text))
    yield "random sentences", [spans[index] for index in chance.permutation(len(spans))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path)
    parser.add_argument("--model", type=Path)
    arguments = parser.parse_args()
    method = MemnetMethod(arguments.model)
    examples = [e for e in read_examples(arguments.table) if e.key and e.label in ("pro", "con")]

    hits = defaultdict(lambda: np.zeros((len(examples), RANKS), bool))
    words = defaultdict(list)
    for row, example in enumerate(examples):
        for name, spans in rankings(method, example):
            for rank, span in enumerate(islice(spans, RANKS)):
                hits[name][row, rank] = is_among(span, example.key)
                words[name].append(len(example.text[slice(*span)].split()))

    rows = []
    for name, found in hits.items():
        shares = [*found.mean(0), found[:, :3].any(1).mean()]
        rows.append([name, *(f"{share:.2f}" for share in shares), f"{np.mean(words[name]):.1f}"])
    ranks = map(str, range(1, RANKS + 1))
    print_table([f"{len(examples)} articles", *ranks, "any of 1 to 3", "mean words"], rows)


if __name__ == "__main__":
    main()
