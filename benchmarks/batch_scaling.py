"""Peak memory and time a row of `stancetree batch`, as a table grows.

    python benchmarks/batch_scaling.py [ROWS ...]

Every article is short and different, and one pair in twenty is related. Each size is a run of the
whole command. The time of a one-row run, which is start-up, is taken off before dividing.
"""

import argparse
import csv
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from figures import print_table

CLAIMS = ["Green tea is good for health", "Mars once had oceans", "Cats make better pets than dogs"]
RELATED = "The town should pay for repairs to the {}"
PLACES = ["library", "bridge", "harbour", "school", "station", "theatre"]
ARTICLE = (
    "The council met on day {} to discuss the {}. "
    "Repairs would cost {:,} pounds, and the town should pay for them."
)


def write_table(path: Path, rows: int) -> None:
    chance = random.Random(0)
    with path.open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        table.writerow(["id", "claim", "text"])
        for row in range(rows):
            place = chance.choice(PLACES)
            claim = chance.choice(CLAIMS) if row % 20 else RELATED.format(place)
            table.writerow([row, claim, ARTICLE.format(row, place, chance.randrange(10**6))])


def measure(rows: int) -> tuple[float, float, float]:
    """Return wall seconds, CPU seconds and peak memory in MB."""
    with tempfile.TemporaryDirectory() as folder:
        table, output = Path(folder, "pairs.csv"), Path(folder, "results.jsonl")
        write_table(table, rows)
        started = time.perf_counter()
        run = subprocess.Popen([sys.executable, "-m", "stancetree", "batch", table, "-o", output])
        _, status, usage = os.wait4(run.pid, 0)
        if status:
            sys.exit("The batch failed.")
        return time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1e3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", type=int, nargs="*", default=[1_000, 10_000])
    sizes = parser.parse_args().rows
    measure(1)  # so that the models are downloaded, merged and in the page cache
    wall_start, cpu_start, _ = measure(1)

    def row(rows: int) -> list[str]:
        wall, cpu, memory = measure(rows)
        cpu, wall = ((cpu - cpu_start) / rows * 1e3, (wall - wall_start) / rows * 1e3)
        return [f"{rows:,}", f"{memory:,.0f} MB", f"{cpu:.1f} ms", f"{wall:.1f} ms"]

    print_table(["rows", "peak memory", "CPU time a row", "wall time a row"], map(row, sizes))


if __name__ == "__main__":
    main()
