"""Time and peak memory for one long article, at several lengths.

    python benchmarks/long_article.py [WORDS ...]

Each length runs in a fresh process, and the clock starts once the models are loaded. Every
sentence is distinct and on the claim's subject, so none is dropped before the selector.
"""

import argparse
import math
import multiprocessing
import random
import resource
import time
from dataclasses import dataclass

from figures import print_table

from stancetree import Detector
from stancetree.records.document import count_words

CLAIM = "City buses should be free"
SLOTS = [
    part.split("|")
    for part in (
        "I believe|Drivers say|The council's report finds|Critics reply|Riders tell me|"
        "Supporters insist|Our survey suggests|The mayor admits|Economists warn|It is clear",
        "that free city buses|that scrapping bus fares|that fare-free bus travel|"
        "that a free bus pass for all|that ending bus tickets|that making the buses free",
        "would help|could fail|might attract|will cost|should reassure|would hurt|may surprise",
        "nurses|students|pensioners|shift workers|shopkeepers|commuters|young families|taxpayers",
        "in the old town|near the harbour|on the ring road|across the river|in the suburbs|"
        "around the hospital|by the station|on the hill routes",
        "this winter|within a year|at rush hour|on Sundays|before the election|late at night",
    )
]
SENTENCES_IN_A_PARAGRAPH = 5


@dataclass(frozen=True)
class Run:
    words: int
    sentences: int
    read: int
    wall: float
    cpu: float
    gigabytes: float


def write_article(words: int) -> str:
    """Fill the slots in a seeded order, never the same way twice, until there are enough words."""
    ways = math.prod(map(len, SLOTS))
    pieces, written = [], 0
    for count, way in enumerate(random.Random(0).sample(range(ways), ways), start=1):
        phrases = []
        for slot in SLOTS:
            way, choice = divmod(way, len(slot))
            phrases.append(slot[choice])
        pieces.append(" ".join(phrases) + (". " if count % SENTENCES_IN_A_PARAGRAPH else ".\n\n"))
        written += count_words(pieces[-1])
        if written >= words:
            break
    return "".join(pieces).strip()


def measure(words: int) -> Run:
    text = write_article(words)
    detector = Detector()
    detector.explain(CLAIM, "Keep the bus fares.")
    wall, cpu = time.perf_counter(), time.process_time()
    result = detector.explain(CLAIM, text)
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    read = sum(not unit.pruned and unit.duplicate_of is None for unit in result.units)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9
    return Run(count_words(text), len(result.units), read, wall, cpu, peak)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", type=int, nargs="*", default=[2_000, 20_000, 200_000])
    sizes = parser.parse_args().words
    times = ["wall time", "CPU time", "CPU per 1,000 words"]
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        rows = (
            [
                f"{run.words:,}",
                f"{run.read:,} of {run.sentences:,}",
                f"{run.wall:,.1f} s",
                f"{run.cpu:,.1f} s",
                f"{1000 * run.cpu / run.words:.2f} s",
                f"{run.gigabytes:.2f} GB",
            ]
            for run in pool.imap(measure, sizes)
        )
        print_table(["words", "sentences read", *times, "peak memory"], rows)


if __name__ == "__main__":
    main()
