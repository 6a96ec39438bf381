"""The systems that speed.py compares. It runs this file once for each, in a fresh process.

Nothing heavy is imported at the top, so that each system pays for its own libraries alone.
"""

import json
import resource
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

Pairs = Sequence[tuple[str, str]]
Answers = Callable[[Pairs], Iterable[tuple[str, str]]]
"""Gives each claim and article a verdict, and the likelier of pro and con."""

BART = "facebook/bart-large-mnli"
BART_REVISION = "d7645e127eaf1aefc7862fd59a17a5aa8558b8ce"


def stancetree(**options: str) -> Answers:
    from stancetree import Detector
    from stancetree.evaluation.metrics import likelier_side

    detector = Detector(brief=True, **options)
    return lambda pairs: (
        (result.stance, likelier_side(result.probabilities))
        for result in detector.explain_many(pairs)
    )


def plain_torch(*, bf16: bool = False) -> Answers:
    """The whole method, with the encoder that `--device cuda` uses kept on the CPU."""
    import torch

    from stancetree.methods.default import method
    from stancetree.models.stance.torch_network import TorchNetwork

    class Network(TorchNetwork):
        def __call__(self, windows: Any) -> Any:
            with torch.autocast("cpu", torch.bfloat16, enabled=bf16):
                return list(super().__call__(windows))

    method.load_network = lambda folder, *_: Network(folder, "cpu")
    return stancetree(precision="fp32")


def zero_shot(dtype: str) -> Answers:
    from transformers import pipeline

    classify = pipeline(
        "zero-shot-classification", BART, revision=BART_REVISION, dtype=dtype, device="cpu"
    )

    def answer(claim: str, text: str) -> tuple[str, str]:
        [score] = classify(text, [claim], hypothesis_template="{}")["scores"]
        side = "pro" if score > 0.5 else "con"
        return side, side

    return lambda pairs: (answer(*pair) for pair in pairs)


class System(NamedTuple):
    title: str
    load: Callable[[], Answers]
    packages: tuple[str, ...] = ("stancetree",)


_TORCH = ("torch", "transformers")
SYSTEMS = {
    "default": System("stancetree", stancetree),
    "fast": System("`--model fast`", partial(stancetree, model="fast")),
    "fp32": System("`--precision fp32`", partial(stancetree, precision="fp32")),
    "torch": System("our encoder in plain torch", plain_torch, ("stancetree", *_TORCH)),
    "torch-bf16": System(
        "the same in bf16", partial(plain_torch, bf16=True), ("stancetree", *_TORCH)
    ),
    "bart": System("bart-large-mnli, fp32", partial(zero_shot, "float32"), _TORCH),
    "bart-bf16": System("bart-large-mnli, bf16", partial(zero_shot, "bfloat16"), _TORCH),
}


def time_parts() -> Counter[str]:
    """Start counting the seconds spent in each part of our method, less the parts inside it."""
    from stancetree import Detector
    from stancetree.methods.default import method
    from stancetree.models.relevance import Embedder
    from stancetree.models.stance.encoder import StanceEncoder

    seconds: Counter[str] = Counter()

    def timed(part: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def run(*arguments: Any, **options: Any) -> Any:
            started, counted = time.process_time(), seconds.total()
            answer = function(*arguments, **options)
            seconds[part] += time.process_time() - started - (seconds.total() - counted)
            return answer

        return run

    for part, owner, name in (
        ("window encoder", StanceEncoder, "read"),
        ("relevance encoder", Embedder, "_run"),
        ("speakers", method, "analyse"),
        ("the rest", Detector, "explain"),
    ):
        seconds[part] = 0
        setattr(owner, name, timed(part, getattr(owner, name)))
    return seconds


def main() -> None:
    """Read a job from standard input, answer its lots of pairs, and note when each was done."""
    job = json.load(sys.stdin)
    parts = time_parts() if job["by_part"] else {}
    answer = SYSTEMS[job["system"]].load()
    answers, finished = [], []
    for pairs in job["lots"]:
        answers += answer(pairs)
        finished.append(time.time())
    unit = 1 if sys.platform == "darwin" else 1024
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
    print(json.dumps({"answers": answers, "finished": finished, "memory": memory, "parts": parts}))


if __name__ == "__main__":
    main()
