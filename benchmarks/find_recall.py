"""How many of a subject's articles `stancetree find` ranks high, and what that costs.

    python benchmarks/find_recall.py ARTICLES.jsonl.gz [--rows 2000] [--batch 40]

An article is on a subject if its text has the subject's words `--mentions` times. Each claim avoids
the words that the press uses most. Only `id`, `title` and `text` are given to the command, and the
times are the whole command's, start-up included.
"""

import argparse
import gzip
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from figures import print_table

SUBJECTS = {
    "cannabis": ("Cannabis should be legal", "marijuana|cannabis"),
    "tariffs": ("Import duties protect jobs", "tariff"),
    "executions": ("The state should not execute murderers", "death penalty|capital punishment"),
    "pay": ("The lowest legal pay should rise", "minimum wage"),
    "climate": ("People are heating the planet", "climate change|global warming"),
    "vaccines": ("Inoculation should be compulsory", "vaccin"),
    # These played no part in choosing the weights of the ranking.
    "abortion": ("Women should be free to end a pregnancy", "abortion"),
    "marriage": ("Homosexual couples may wed", "same-sex marriage|gay marriage"),
    "guns": ("Firearms should be harder to buy", "gun control|background check"),
}
ON_THE_SUBJECT = 28  # among `--rows`
GIVEN = ("id", "title", "text")


def write_table(options: argparse.Namespace, words: str, table: Path) -> set[str]:
    """Return the ids of the articles on the subject, of which `--rows` keeps only the first few."""
    wanted: set[str] = set()
    others = []
    # Streamed, since a child's peak memory starts at its parent's.
    with gzip.open(options.articles, "rt", encoding="utf-8") as lines, table.open("w") as file:
        for row in map(json.loads, lines):
            line = json.dumps({key: row[key] for key in GIVEN}) + "\n"
            is_wanted = len(re.findall(words, row["text"].lower())) >= options.mentions
            if is_wanted and not (options.rows and len(wanted) == ON_THE_SUBJECT):
                wanted.add(row["id"])
                file.write(line)
            elif not options.rows:
                file.write(line)
            elif not is_wanted and len(others) < options.rows:
                others.append(line)
        file.writelines(others[: max(0, options.rows - len(wanted))])
    return wanted


def cost_of(*arguments: object) -> list[str]:
    start = time.perf_counter()
    run = subprocess.Popen([sys.executable, "-m", "stancetree", *map(str, arguments)])
    _, status, usage = os.wait4(run.pid, 0)
    if status:
        sys.exit(f"stancetree {arguments[0]} failed.")
    seconds = (usage.ru_utime + usage.ru_stime, time.perf_counter() - start)
    return [*(f"{own:.0f} s" for own in seconds), f"{usage.ru_maxrss / 1e3:,.0f} MB"]


def measure(options: argparse.Namespace, subject: str) -> Iterator[list[object]]:
    claim, words = SUBJECTS[subject]
    with tempfile.TemporaryDirectory() as folder:
        table, output = Path(folder, "articles.jsonl"), Path(folder, "found.jsonl")
        wanted = write_table(options, words, table)
        cost = cost_of("find", claim, table, "--top", options.top, "-o", output)
        best = output.read_text().splitlines(keepends=True)
        yield [claim, len(wanted), sum(json.loads(line)["id"] in wanted for line in best), *cost]
        if options.batch:
            table.write_text("".join(best := best[: options.batch]))
            cost = cost_of("batch", table, "--claim", claim, "-o", Path(folder, "results.jsonl"))
            yield [f"`batch` on the best {len(best)}", "", "", *cost]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("articles", type=Path)
    parser.add_argument("--subject", choices=SUBJECTS, action="append", help="All, by default.")
    parser.add_argument("--rows", type=int, default=0, help="Search only so many articles.")
    parser.add_argument("--mentions", type=int, default=3)
    parser.add_argument("--top", type=int, default=50)
    parser.add_argument("--batch", type=int, help="Also time `batch` on so many of the best.")
    options = parser.parse_args()
    print_table(
        ["claim", "on the subject", f"in the top {options.top}", "CPU", "clock", "peak memory"],
        [row for subject in options.subject or SUBJECTS for row in measure(options, subject)],
    )


if __name__ == "__main__":
    main()
