"""Articles a second and peak memory, beside the same encoder in plain fp32 torch.

    python benchmarks/speed.py DATA/rfd/test.jsonl

Each system runs in a process of its own, on the same articles, after one article to warm up.
stancetree does its whole job. The torch rows only split sentences and score the windows.
"""

import argparse
import multiprocessing
import resource
import time
from collections.abc import Callable
from pathlib import Path

from stancetree import Detector
from stancetree.evaluation.corpora import read_examples, sample
from stancetree.evaluation.examples import Example
from stancetree.models.catalog import DEBERTA
from stancetree.models.tokenizer import Tokenizer
from stancetree.models.windows import Window, lay_out
from stancetree.text.sentences import split_sentences, squeeze

System = Callable[[Example], object]


def whole_method() -> System:
    detector = Detector()
    return lambda example: detector.explain(example.claim, example.text)


def transformers_encoder() -> System:
    import torch
    from transformers import AutoModel

    model = AutoModel.from_pretrained(
        DEBERTA.repository, revision=DEBERTA.revision, dtype=torch.float32
    )
    return _window_by_window(lambda window: model(torch.tensor([window.tokens])))


def training_encoder() -> System:
    from stancetree.training.stance.network import pretrained_encoder

    network = pretrained_encoder()
    return _window_by_window(lambda window: network.score([window]))


def _window_by_window(score: Callable[[Window], object]) -> System:
    """A merged adapter changes no shape, so the base weights take the same time as ours."""
    import torch

    tokenizer = Tokenizer(DEBERTA)

    @torch.inference_mode()
    def run(example: Example) -> None:
        sentences = split_sentences(example.text)
        passages = [squeeze(example.text[s.start : s.end]) for s in sentences]
        for window in lay_out(tokenizer, example.claim, passages, [s.paragraph for s in sentences]):
            score(window)

    return run


def measure(load: Callable[[], System], examples: list[Example]) -> tuple[float, float]:
    """Return seconds an article, and peak memory in GB."""
    system = load()
    system(examples[0])
    started = time.perf_counter()
    for example in examples[1:]:
        system(example)
    seconds = (time.perf_counter() - started) / (len(examples) - 1)
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


SYSTEMS = {
    "stancetree, whole default method": whole_method,
    "torch fp32, the `transformers` class": transformers_encoder,
    "torch fp32, our leaner training class": training_encoder,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path)
    parser.add_argument("--articles", type=int, default=40)
    options = parser.parse_args()
    examples = sample(read_examples(options.table), options.articles + 1)

    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        rows = {name: pool.apply(measure, (load, examples)) for name, load in SYSTEMS.items()}
    ours, _ = next(iter(rows.values()))
    print("| system | articles a second | stancetree is faster by | peak memory |")
    print("| --- | --- | --- | --- |")
    for name, (seconds, memory) in rows.items():
        print(f"| {name} | {1 / seconds:.2f} | {seconds / ours:.2f}× | {memory:.2f} GB |")


if __name__ == "__main__":
    main()
