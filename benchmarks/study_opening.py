"""Time `stancetree serve RESULTS` on a large batch, made of one whole result with varied words.

python benchmarks/study_opening.py RESULT.json [--rows 100000] [--format csv|jsonl]
"""

import argparse
import csv
import json
import random
import re
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import httpx2
import psutil

from stancetree.batch.outputs import FlatLayout
from stancetree.records.result import STANCES

PAGES = ["/rows", "/rows?sort=date", "/rows?search=fares", "/rows/1", "/code?coder=a"]
PAGES += ["/", "/?by=outlet&over=date"]
LABELS = 100


def varied(text: str, rows: int) -> Iterator[dict]:
    """Letters are swapped in each text, so that the rows are not all copies of one story."""
    chance, letters = random.Random(0), "bcdghjklmnpqtvwxyz"
    for number in range(rows):
        swap = bytes.maketrans(letters.encode(), "".join(chance.sample(letters, 18)).encode())
        yield {
            "id": str(number),
            "outlet": f"Outlet {number % 8}",
            "date": f"{chance.randint(2012, 2021)}-{chance.randint(1, 12):02}-15",
            "stance": chance.choice(STANCES),
            "text": text.encode().translate(swap).decode() if number else text,
        }


def write_batch(path: Path, result: dict, rows: int) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        if path.suffix == ".csv":
            flat = FlatLayout(
                ["outlet", "date"], sentences=3, brief=False, marked=False, voices=True
            )
            [shared] = csv.DictReader([flat.header[1:], flat.line(result | {"input": {}})])
            table = csv.DictWriter(file, list(shared))
            table.writeheader()
            table.writerows(shared | own for own in varied(result["text"], rows))
            return
        rest = json.dumps({name: result[name] for name in result.keys() - {"stance", "text"}})
        for own in varied(result["text"], rows):
            own["input"] = {name: own.pop(name) for name in ("outlet", "date")}
            file.write(f"{json.dumps(own)[:-1]}, {rest[1:]}\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("result", type=Path, help="what `explain --format json` printed")
    parser.add_argument("--rows", type=int, default=100_000)
    parser.add_argument("--format", choices=["csv", "jsonl"], default="csv")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"results.{arguments.format}")
        write_batch(path, json.loads(arguments.result.read_bytes()), arguments.rows)
        print(f"{arguments.rows:,} rows, {path.stat().st_size / 1e6:,.0f} MB", flush=True)
        command = [sys.executable, "-m", "stancetree", "serve", str(path), "--port", "0"]
        with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as server:
            try:
                measure(server)
            finally:
                server.send_signal(signal.SIGINT)


def measure(server: subprocess.Popen) -> None:
    process, last = psutil.Process(server.pid), [0.0, time.perf_counter()]

    def report(step: str) -> None:
        now = [sum(process.cpu_times()[:2]), time.perf_counter()]
        times = f"{now[0] - last[0]:.1f} s of CPU in {now[1] - last[1]:.1f} s"
        print(f"{step}: {times}, {process.memory_info().rss / 1e6:,.0f} MB", flush=True)
        last[:] = now

    address = next(filter(None, (re.search(r"http://\S+", line) for line in server.stderr)))[0]
    report("opening")
    for page in PAGES:
        httpx2.get(address + page, timeout=None, trust_env=False).raise_for_status()
        report(page)
    for number in range(LABELS):
        screen = httpx2.get(f"{address}/code?coder=a", timeout=None, trust_env=False).text
        item = re.search(r'data-item="(.+?)"', screen)[1]
        body = {"coder": "a", "item": item, "label": STANCES[number % len(STANCES)]}
        httpx2.post(f"{address}/labels", json=body, trust_env=False).raise_for_status()
    report(f"{LABELS} labels")
    httpx2.get(f"{address}/?by=outlet", timeout=None, trust_env=False).raise_for_status()
    report("/?by=outlet, corrected")


if __name__ == "__main__":
    main()
