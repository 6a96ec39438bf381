"""The default method's verdicts, kept on disk so that the benchmarks pay for each only once."""

import hashlib
import json
import sqlite3
import sys
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from time import process_time
from typing import Any

import stancetree
from stancetree import Detector
from stancetree.errors import InputError, StancetreeError
from stancetree.evaluation.metrics import likelier_side
from stancetree.records.result import Stance
from stancetree.runtime.assembly import fingerprint
from stancetree.runtime.hub import assets_folder

QUOTATIONS = 5
OPPOSITE: dict[Stance, Stance] = {"pro": "con", "con": "pro"}
_PACKAGES_BEHIND_A_VERDICT = ("discourse", "evidence", "methods", "models", "text")


class Store:
    """JSON values under the digests of all that they depend on."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._database = sqlite3.connect(folder / "benchmarks.sqlite", timeout=60)
            self._database.execute("CREATE TABLE IF NOT EXISTS kept_v1 (key PRIMARY KEY, value)")
        except (OSError, sqlite3.Error) as error:
            raise InputError(
                f"Cannot keep results in {folder}: {error}. Name another folder with --cache.",
                "bad_cache",
            ) from error

    def get(self, key: Sequence[object]) -> Any:
        query = "SELECT value FROM kept_v1 WHERE key = ?"
        row = self._database.execute(query, [_digest(key)]).fetchone()
        return row and json.loads(row[0])

    def put(self, key: Sequence[object], value: object) -> None:
        with self._database:
            self._database.execute(
                "INSERT OR REPLACE INTO kept_v1 VALUES (?, ?)", [_digest(key), json.dumps(value)]
            )

    def keep(self, key: Sequence[object], compute: Callable[[], object]) -> Any:
        if self.get(key) is None:
            self.put(key, compute())
        return self.get(key)


@dataclass(frozen=True)
class Verdict:
    """`quoted` indexes the article's sentences, best first."""

    stance: Stance
    probabilities: dict[str, float]
    quoted: list[int]

    @property
    def side(self) -> Stance:
        return likelier_side(self.probabilities)


class Reader:
    """The default method. New weights, or a change to its source, set the kept verdicts aside."""

    def __init__(self, model: str | None, store: Store) -> None:
        self._detector, self._store = Detector(model=model), store
        identity = self._detector.explain("Buses should be free.", "Keep the fares.").model
        root = Path(stancetree.__file__).parent
        sources = (f for name in _PACKAGES_BEHIND_A_VERDICT for f in (root / name).rglob("*.py"))
        self._version = [identity, fingerprint(*sorted(sources)), QUOTATIONS]
        self.name = f"{identity['name']}, revision {identity['revision']}"

    def read(self, claim: str, text: str) -> Verdict:
        def explain() -> object:
            result = self._detector.explain(claim, text, sentences=QUOTATIONS)
            return result.stance, result.probabilities, [found.unit for found in result.evidence]

        return Verdict(*self._store.keep([self._version, claim, text], explain))


def options(description: str | None) -> ArgumentParser:
    parser = ArgumentParser(description=description, formatter_class=RawDescriptionHelpFormatter)
    parser.add_argument("--model", help="fast, or a folder of weights")
    parser.add_argument(
        "--cache",
        type=Path,
        default=assets_folder() / "benchmarks",
        metavar="DIR",
        help="where to keep what was computed (by default, beside the models)",
    )
    return parser


def count(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def run(measure: Callable[[Namespace, Store], None], parser: ArgumentParser) -> None:
    arguments = parser.parse_args()
    try:
        measure(arguments, Store(arguments.cache))
    except StancetreeError as error:
        parser.exit(error.exit_status, f"Error: {error}\n")
    print(f"That took {process_time():.0f} s of processor time.", file=sys.stderr)


def _digest(key: Sequence[object]) -> bytes:
    return hashlib.sha256(json.dumps(key).encode()).digest()
