"""Stand-ins for the models. Run as a script, this is the command with `WordCounter` in it."""

import json
import os
import signal
import sys
import threading
import time
from pathlib import Path

from stancetree.records.result import Quotation, Result, Source, Unit
from stancetree.text.limits import check_article, check_claim

THEN = "STAND_IN_THEN"  # "N ACTION": at the Nth pair, raise that signal, or wait for that file


class WordCounter:
    """Quotes the whole article, and gives each pair probabilities of its own."""

    asked = []  # noqa: RUF012
    revision = "1"
    pairs_at_once = int(os.environ.get("STAND_IN_THREADS", 1))
    _counting = threading.Lock()

    def __init__(self, **options):
        pass

    def explain(self, claim, text, *, sentences):
        check_claim(claim)
        check_article(text)
        with self._counting:
            self.asked.append((claim, text))
            self._interrupt()
        pro = len(claim) / (len(claim) + len(text))
        variable = os.environ.get("STAND_IN_NOTES")
        noted = {"noted": os.environ.get(variable)} if variable else {}
        return Result(
            claim=claim,
            text=text,
            stance="con",
            probabilities={"pro": pro, "con": 1 - pro, "neutral": 0.0, "unrelated": 0.0},
            belief={"pro": 0.25, "con": 0.5, "uncertain": 0.25},
            log_odds=-1.5,
            balance=None,
            evidence=[Quotation(0, 0, len(text), text)],
            counter_evidence=[],
            units=[Unit(0, len(text), voiced={"pro": 0.0, "con": 1.0})],
            model={"method": "stand-in", "revision": self.revision, **noted},
            source=Source(words=len(text.split())),
        )

    def _interrupt(self):
        count, _, action = os.environ.get(THEN, "0").partition(" ")
        if len(self.asked) != int(count):
            return
        if action.startswith("SIG"):
            signal.raise_signal(signal.Signals[action])
        print("waiting", flush=True)
        while not Path(action).exists():
            time.sleep(0.02)


class MortalScorer:
    """Logs its process and threads. The first process to meet "fatal" is killed on the spot."""

    name = "mortal"

    def score(self, claim, units):
        if log := os.environ.get("STAND_IN_LOG"):
            with Path(log).open("a") as file:
                print(json.dumps([os.getpid(), os.environ["OMP_NUM_THREADS"]]), file=file)
            if "fatal" in claim and not Path(f"{log}.killed").exists():
                Path(f"{log}.killed").write_text(str(os.getpid()))
                signal.raise_signal(signal.SIGKILL)
        return [len(claim) / (len(claim) + len(unit)) for unit in units]


if __name__ == "__main__":
    import batch_stand_ins  # Ray sends a module's class by name, and a script's with its lock

    from stancetree import cli

    signal.signal(signal.SIGINT, signal.default_int_handler)
    sys.modules["stancetree.cli.options"].Detector = batch_stand_ins.WordCounter
    cli.main()
