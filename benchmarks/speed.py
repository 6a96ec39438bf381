"""Our speed beside the usual zero-shot pipeline's, as Markdown.

    python benchmarks/speed.py DATA/rfd/test.jsonl --articles 40 --bart-articles 16

It needs the torch extra, and downloads facebook/bart-large-mnli (1.6 GB). Each system runs in a
fresh process with a warm cache, on the same articles and cores. The rate is by the clock, after the
first article, and the ratio is taken on the articles that the rival answered. The first answer is
timed from starting Python.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from importlib import metadata
from pathlib import Path

from figures import print_table
from huggingface_hub import hf_hub_download
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from speed_systems import BART, BART_REVISION, SYSTEMS

import stancetree
from stancetree.evaluation import metrics
from stancetree.evaluation.corpora import mismatched, read_examples, sample
from stancetree.evaluation.examples import Example
from stancetree.models.catalog import MINILM
from stancetree.models.stance.folder import StanceFolder
from stancetree.runtime.threads import thread_count

_PROFILED = 10


@dataclass
class Run:
    """`finished` has the seconds from the process's start to the end of each lot of articles."""

    answers: list[list[str]]
    finished: list[float]
    memory: int
    parts: dict[str, float]


def run(system: str, lots: list[list[Example]], *, by_part: bool = False) -> Run:
    pairs = [[(example.claim, example.text) for example in lot] for lot in lots]
    started = time.time()
    printed = subprocess.run(
        [sys.executable, Path(__file__).with_name("speed_systems.py")],
        input=json.dumps({"system": system, "lots": pairs, "by_part": by_part}),
        env=os.environ | {"OMP_NUM_THREADS": "1" if by_part else str(thread_count())},
        stdout=subprocess.PIPE,
        text=True,
    )
    if printed.returncode:
        sys.exit(f"{system} failed, as shown above. Choose the others with --systems.")
    found = Run(**json.loads(printed.stdout))
    found.finished = [moment - started for moment in found.finished]
    return found


def package_megabytes(names: Iterable[str]) -> float:
    """Add up the installed files of these packages and of all that they require."""
    waiting, seen, files = [(name, "") for name in names], set(), set()
    while waiting:
        if (entry := waiting.pop()) in seen:
            continue
        seen.add(entry)
        name, extra = entry
        files |= {Path(file.locate()) for file in metadata.files(name) or []}
        if name == "stancetree":  # an editable install lists none of its files
            files |= set(Path(stancetree.__file__).parent.rglob("*"))
        for need in map(Requirement, metadata.requires(name) or []):
            if not need.marker or need.marker.evaluate({"extra": extra}):
                waiting += [(canonicalize_name(need.name), own) for own in ("", *need.extras)]
    return sum(file.stat().st_size for file in files if file.is_file()) / 1e6


def download_megabytes(system: str) -> float:
    if system.startswith("bart"):
        weights = hf_hub_download(BART, "model.safetensors", revision=BART_REVISION)
        return Path(weights).stat().st_size / 1e6
    return MINILM.megabytes + StanceFolder.open().base.megabytes


def f1(examples: list[Example], answers: list[list[str]]) -> str:
    sided = [
        (example.label, side)
        for example, (_, side) in zip(examples, answers, strict=False)
        if example.label in ("pro", "con")
    ]
    return f"{metrics.macro_f1(metrics.confusion(*zip(*sided, strict=True))):.3f}" if sided else ""


def row(system: str, runs: dict[str, Run], examples: list[Example], shared: int) -> dict[str, str]:
    """The first lot is one article, and the second brings them to the `shared` that all answer."""
    own, count = runs[system], len(runs[system].answers)
    first, second, *_ = own.finished
    cells = {
        "system": SYSTEMS[system].title,
        "articles": str(count),
        "articles a second": f"{(count - 1) / (own.finished[-1] - first):.2f}",
    }
    if bart := runs.get("bart"):
        cells["against bart fp32"] = (
            f"{(bart.finished[1] - bart.finished[0]) / (second - first):.1f}×"
        )
    cells |= {
        "first answer": f"{first:.1f} s",
        "peak memory": f"{own.memory / 1e9:.2f} GB",
        "packages + weights": f"{package_megabytes(SYSTEMS[system].packages):,.0f} + "
        f"{download_megabytes(system):,.0f} MB",
        "pro/con F1": f1(examples, own.answers),
    }
    if shared < len(examples):
        cells[f"F1, first {shared}"] = f1(examples[:shared], own.answers)
    if untuned := runs.get("fp32"):
        same = sum(a[0] == b[0] for a, b in zip(own.answers, untuned.answers, strict=False))
        cells["same verdict as our fp32"] = f"{same} of {count}"
    return cells


def parts_row(system: str, examples: list[Example]) -> dict[str, str]:
    parts = run(system, [examples], by_part=True).parts
    whole = sum(parts.values())
    return {
        "system": SYSTEMS[system].title,
        "core-seconds an article": f"{whole / len(examples):.2f}",
        **{part: f"{seconds / whole:.0%}" for part, seconds in parts.items()},
    }


def ten_claims_rows(examples: list[Example], table: list[Example]) -> Iterator[dict[str, str]]:
    claims, chance = sorted({example.claim for example in table}), random.Random(0)
    lots = {
        "its own": examples,
        "its own, and nine others from the table": [
            replace(own, claim=claim)
            for own in examples
            for claim in (own.claim, *chance.sample(claims, 9))
        ],
        "ten as near as its own": [own for own in examples for _ in range(10)],
    }
    seconds = {
        name: sum(run("default", [lot], by_part=True).parts.values()) for name, lot in lots.items()
    }
    for name, own in seconds.items():
        yield {"claims asked of an article": name, "time": f"{own / seconds['its own']:.1f}×"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path, help="articles, with claim, text and label")
    parser.add_argument("--systems", nargs="+", choices=SYSTEMS, default=list(SYSTEMS))
    parser.add_argument("--articles", type=int, help="a random sample; all by default")
    parser.add_argument("--bart-articles", type=int, help="give bart only the first of them")
    parser.add_argument("--mismatch", action="store_true", help="ask other debates' claims")
    parser.add_argument("--claims", action="store_true", help="time ten claims against one")
    options = parser.parse_args()
    table = read_examples(options.table)
    pairs = mismatched(table) if options.mismatch else table
    once_each = {example.text: example for example in reversed(pairs)}  # under its first claim
    examples = sample(list(once_each.values()), options.articles)
    random.Random(0).shuffle(examples)  # a table may be in order of claim or of label
    shared = min(options.bart_articles or len(examples), len(examples))
    if shared < 2:
        parser.error("the first article is timed apart, so at least two are needed")

    runs = {}
    for system in options.systems:
        print(f"Running {system}.", file=sys.stderr)
        run(system, [])  # downloads and builds, so that the timed run finds its cache warm
        rest = [] if system.startswith("bart") else [examples[shared:]]
        runs[system] = run(system, [examples[:1], examples[1:shared], *rest])
    words = sum(len(example.text.split()) for example in examples) / len(examples)
    print(f"Articles of {words:.0f} words on average. Threads: {thread_count()}.\n")
    tables = [[row(system, runs, examples, shared) for system in runs]]
    if ours := [system for system in runs if system in ("default", "fast")]:
        tables.append([parts_row(system, examples[:_PROFILED]) for system in ours])
    if options.claims:
        tables.append(list(ten_claims_rows(examples[:_PROFILED], table)))
    for rows in tables:
        print_table(list(rows[0]), (list(own.values()) for own in rows))


if __name__ == "__main__":
    main()
