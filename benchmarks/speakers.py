"""The speaker tagger on PolNeAR's dev split, and the claim finder on `rfd` test.

python benchmarks/speakers.py DATA
"""

import argparse
import re
from collections import Counter
from pathlib import Path
from time import process_time

import numpy as np
from figures import print_table

from stancetree import Detector
from stancetree.evaluation.attributions import attribution_of, read_polnear
from stancetree.evaluation.corpora import read_examples
from stancetree.evaluation.examples import is_among
from stancetree.models import relevance
from stancetree.models.relevance import Embedder
from stancetree.models.speakers.attribution import attribute
from stancetree.models.speakers.tagger import SpeakerTagger
from stancetree.text.sentences import split_sentences

_BASELINE = re.compile(r'["“”]|\bsaid\b')


def f1(counts: Counter[tuple[bool, bool]]) -> str:
    found = 2 * counts[True, True]
    return f"{found / (found + counts[True, False] + counts[False, True]):.3f}"


def tagger_figures(data: Path) -> list[tuple[str, str]]:
    embedder, tagger = Embedder("int8", relevance.FOLDER), SpeakerTagger(side_by_side=True)
    ours, baseline, named, seconds = Counter(), Counter(), [], []
    for text, marked in read_polnear(data / "polnear" / "polnear.jsonl.gz", "dev"):
        sentences = split_sentences(text)
        encoded = list(embedder.encode([text[own.start : own.end] for own in sentences]))
        started, tagging = process_time(), tagger.start(text)
        for sentence, own in zip(sentences, encoded, strict=True):
            tagging.add(sentence, own)
        found = attribute(text, sentences, tagging.finish())
        seconds.append(process_time() - started)
        for sentence, speaker in zip(sentences, found.speakers, strict=True):
            truth = attribution_of(sentence, marked)
            ours[bool(truth), speaker is not None] += 1
            baseline[bool(truth), bool(_BASELINE.search(text, sentence.start, sentence.end))] += 1
            if truth and truth.source and speaker is not None:
                mentions = found.cited[speaker].mentions
                named.append(any(is_among(span, tuple(truth.source)) for span in mentions))
    return [
        (f"Is a sentence someone else's? F1 on {ours.total()} sentences", f1(ours)),
        ('The same, by quotation marks and "said"', f1(baseline)),
        ("Of those found, the voice's mentions include the marked source", f"{np.mean(named):.1%}"),
        ("CPU seconds a story", f"{np.mean(seconds):.3f}"),
    ]


def claim_figures(data: Path) -> list[tuple[str, str]]:
    detector = Detector()
    examples = [own for own in read_examples(data / "rfd" / "test.jsonl") if own.label != "neutral"]
    finders = {"found": detector.find_claims, "first": lambda text: split_sentences(text)[:3]}
    figures = []
    for name, find in finders.items():
        hits = [
            any(is_among((s.start, s.end), own.key) for s in find(own.text)) for own in examples
        ]
        figures.append((f"A key sentence among the three {name}", f"{np.mean(hits):.1%}"))
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    data = parser.parse_args().data
    print_table(["measure", "value"], [*tagger_figures(data), *claim_figures(data)])


if __name__ == "__main__":
    main()
