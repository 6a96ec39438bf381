"""Sixteen clients at once against `stancetree serve`, on loopback.

    python benchmarks/server_load.py [--seconds 60] [--clients 16]

Every answer must be a 503, or equal to what a detector in this process gives for the same pair.
The articles outnumber those that the detector remembers, so each is analysed afresh. Memory and
/health are sampled throughout. Exits 1 if an answer was wrong or a health check failed.
"""

import argparse
import random
import re
import signal
import statistics
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import httpx2
import psutil

from stancetree import Detector, examples

CLAIMS = ["City buses should be free", "Bus fares should stay", "Tea is healthy"]
ARTICLES = 24
PAUSE = 0.1  # after a 503, and between health checks: far less patient than Retry-After asks


def expected_results() -> list[dict]:
    detector, paragraphs = Detector(), examples.free_buses().split("\n\n")
    shuffled = (random.Random(n).sample(paragraphs, len(paragraphs)) for n in range(ARTICLES))
    return [
        detector.explain(CLAIMS[n % len(CLAIMS)], "\n\n".join(own)).to_dict()
        for n, own in enumerate(shuffled)
    ]


def ask(address: str, expected: list[dict], seed: int, until: float) -> Counter:
    choices, outcomes = random.Random(seed), Counter()
    with httpx2.Client(base_url=address, timeout=120, trust_env=False) as client:
        while time.monotonic() < until:
            wanted = choices.choice(expected)
            pair = {"claim": wanted["claim"], "text": wanted["text"]}
            response = client.post("/v1/explain", json=pair)
            if response.status_code == 503:
                outcomes["503"] += 1
                time.sleep(PAUSE)
            else:
                outcomes["correct" if response.json() == wanted else "wrong"] += 1
    return outcomes


def watch(address: str, server: psutil.Process, until: float) -> tuple[list[float], list[float]]:
    """Return the health checks' times in milliseconds, and the memory in MB. A failure raises."""
    waits, memory = [], []
    with httpx2.Client(base_url=address, timeout=5, trust_env=False) as client:
        while time.monotonic() < until:
            waits.append(client.get("/health").raise_for_status().elapsed.total_seconds() * 1e3)
            memory.append(server.memory_info().rss / 1e6)
            time.sleep(PAUSE)
    return waits, memory


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--clients", type=int, default=16)
    arguments = parser.parse_args()
    expected = expected_results()
    command = [sys.executable, "-m", "stancetree", "serve", "--port", "0"]
    with (
        subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as server,
        ThreadPoolExecutor(arguments.clients) as threads,
    ):
        try:
            address = next(filter(None, (re.search(r"http://\S+", s) for s in server.stderr)))[0]
            until = time.monotonic() + arguments.seconds
            clients = [
                threads.submit(ask, address, expected, seed, until)
                for seed in range(arguments.clients)
            ]
            waits, memory = watch(address, psutil.Process(server.pid), until)
            outcomes = sum((client.result() for client in clients), Counter())
        finally:
            server.send_signal(signal.SIGINT)

    quarters = [memory[len(memory) * n // 4 : len(memory) * (n + 1) // 4] for n in range(4)]
    print(
        "Answers:", ", ".join(f"{outcomes[name]:,} {name}" for name in ("correct", "503", "wrong"))
    )
    print("Peak MB in each quarter:", ", ".join(f"{max(own):,.0f}" for own in quarters))
    print(
        f"/health: {len(waits)} answers, median {statistics.median(waits):.0f} ms, "
        f"slowest {max(waits):.0f} ms"
    )
    sys.exit(bool(outcomes["wrong"]))


if __name__ == "__main__":
    main()
