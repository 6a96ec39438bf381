"""How many of a subject's articles `stancetree find` ranks high, and what that costs.

    python benchmarks/find_recall.py ARTICLES.jsonl.gz [--rows 2000] [--top 50]

An article counts as on the subject if its text matches `--subject` at least three times. Only `id`,
`title` and `text` are given to the command. The time is the whole command's, start-up included.
"""

import argparse
import gzip
import json
import os
import re
import subprocess
import sys
import tempfile
from itertools import islice
from pathlib import Path

from figures import print_table

MENTIONS = 3


def write_table(articles: Path, rows: int | None, subject: str, table: Path) -> set[str]:
    """Return the ids of the articles on the subject."""
    wanted = set()
    with gzip.open(articles, "rt", encoding="utf-8") as lines, table.open("w") as file:
        for row in map(json.loads, islice(lines, rows)):
            print(json.dumps({key: row[key] for key in ("id", "title", "text")}), file=file)
            if len(re.findall(subject, row["text"], re.IGNORECASE)) >= MENTIONS:
                wanted.add(row["id"])
    return wanted


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("articles", type=Path)
    parser.add_argument("--rows", type=int, help="Use only the first so many.")
    parser.add_argument("--top", type=int, default=50)
    parser.add_argument("--claim", default="Cannabis should be legal")
    parser.add_argument("--subject", default="marijuana|cannabis")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        table, output = Path(folder, "articles.jsonl"), Path(folder, "found.jsonl")
        wanted = write_table(options.articles, options.rows, options.subject, table)
        arguments = ["find", options.claim, table, "--top", str(options.top), "-o", output]
        run = subprocess.Popen([sys.executable, "-m", "stancetree", *arguments])
        _, status, usage = os.wait4(run.pid, 0)
        if status:
            sys.exit("The search failed.")
        found = {json.loads(line)["id"] for line in output.read_text().splitlines()}
    figures = {
        "on the subject": f"{len(wanted)}",
        f"in the top {options.top}": f"{len(wanted & found)}",
        "CPU time": f"{usage.ru_utime + usage.ru_stime:.0f} s",
        "peak memory": f"{usage.ru_maxrss / 1e3:,.0f} MB",
    }
    print_table(list(figures), [list(figures.values())])


if __name__ == "__main__":
    main()
