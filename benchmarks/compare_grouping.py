"""How well `compare` groups arguments, against Perspectrum's clusters of equivalent perspectives.

    python benchmarks/compare_grouping.py DATA/perspectrum --split dev

Each side of each claim is grouped alone, in a shuffled order. A pair of sentences is right if it
is in one of our groups and in one of theirs. The dev split tries several thresholds.
"""

import argparse
import json
import random
from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path

from stancetree.compare.arguments import ALIKE, group_by_reason
from stancetree.models.relevance import Embedder


def debates(folder: Path, split: str) -> Iterator[tuple[str, list[tuple[str, int]]]]:
    """Yield a claim and one side's sentences, each with the number of its cluster."""

    def load(name: str):
        return json.loads((folder / f"{name}_v1.0.json").read_text("utf-8"))

    texts = {own["pId"]: own["text"] for own in load("perspective_pool")}
    splits = load("dataset_split")
    for claim in load("perspectrum_with_answers"):
        for side in ("SUPPORT", "UNDERMINE"):
            clusters = [own for own in claim["perspectives"] if own["stance_label_3"] == side]
            sentences = [(texts[p], n) for n, own in enumerate(clusters) for p in own["pids"]]
            if splits[str(claim["cId"])] == split and len(clusters) > 1:
                yield claim["text"], random.Random(0).sample(sentences, len(sentences))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    arguments = parser.parse_args()
    thresholds = [n / 20 for n in range(4, 15)] if arguments.split == "dev" else [ALIKE]
    tallies = {threshold: Counter() for threshold in [*thresholds, -1]}
    embedder = Embedder()
    for claim, sentences in debates(arguments.folder, arguments.split):
        vectors = embedder.embed([claim, *(text for text, _ in sentences)])
        clusters = [cluster for _, cluster in sentences]
        for threshold, tally in tallies.items():
            groups = group_by_reason(vectors[1:], vectors[0], threshold)
            ours = [clusters[a] == clusters[b] for g in groups for a, b in combinations(g, 2)]
            theirs = sum(a == b for a, b in combinations(clusters, 2))
            tally.update(right=sum(ours), ours=len(ours), theirs=theirs)
    for threshold, tally in tallies.items():
        right, ours, theirs = tally["right"], tally["ours"], tally["theirs"]
        print(
            f"{'one group' if threshold < 0 else threshold:<10} precision {right / ours:.2f}  "
            f"recall {right / theirs:.2f}  F1 {2 * right / (ours + theirs):.2f}"
        )


if __name__ == "__main__":
    main()
