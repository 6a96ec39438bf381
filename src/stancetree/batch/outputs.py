"""Records as JSON Lines or a flat CSV, in a file that a later run can check and carry on."""

import hashlib
import json
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Protocol

from stancetree.corpus.spreadsheet import BYTE_ORDER_MARK, csv_line, is_too_long, names_apart
from stancetree.errors import InputError
from stancetree.records.result import STANCES

OUTPUT_SUFFIXES = (".jsonl", ".csv", ".parquet")
MOST_QUOTATIONS = 1_000
Record = dict[str, Any]


class Output(Protocol):
    """Every run gives it every record from the first, so that the file never needs parsing."""

    def write(self, record: Record) -> None: ...

    def finish(self) -> str:
        """Return the SHA-256 of what the file should now hold."""

    def close(self) -> None: ...


class LinesOutput:
    """A text file that grows by a line for each record. `header` goes out with the first."""

    def __init__(self, path: Path, line: Callable[[Record], str], header: str = "") -> None:
        self._path, self._line, self._header = path, line, header
        self._file = path.open("a+b")
        self._file.seek(0)
        self._digest = hashlib.sha256()

    def write(self, record: Record) -> None:
        if self._header:
            self._put(self._header)
            self._header = ""
        self._put(self._line(record))

    def finish(self) -> str:
        self._drop_torn_line(self._file.tell())
        os.fsync(self._file.fileno())
        return self._digest.hexdigest()

    def close(self) -> None:
        self._file.close()

    def _put(self, line: str) -> None:
        """Pass over a line that an earlier run wrote, and write what is missing."""
        data, start = line.encode(), self._file.tell()
        self._digest.update(data)
        found = self._file.read(len(data))
        if not data.startswith(found):
            self._drop_torn_line(start)
            found = b""
        self._file.write(data[len(found) :])
        self._file.flush()

    def _drop_torn_line(self, start: int) -> None:
        """A crash can leave debris at the end, but a whole line that is not ours is an edit."""
        self._file.seek(start)
        if self._file.readline().endswith(b"\n"):
            raise InputError(
                f"{self._path} was changed while its job was unfinished. Move it away, and the "
                "same command will write it again from the saved progress.",
                "output_changed",
            )
        self._file.seek(start)
        self._file.truncate()


def json_line(record: Record) -> str:
    return json.dumps(record) + "\n"


def voice_cells(reads_as: str | None, voices: list[Record] | None) -> Record:
    """A source with no name is counted, but not listed. A method without voices has no counts."""
    names = {
        stance: [voice["name"] for voice in voices or [] if voice["stance"] == stance]
        for stance in ("pro", "con", "neutral")
    }
    return {
        "reads_as": reads_as,
        **{f"voices_{side}": None if voices is None else len(own) for side, own in names.items()},
        **{f"voices_{side}_names": "; ".join(filter(None, names[side])) for side in ("pro", "con")},
    }


class FlatLayout:
    """The CSV's columns: ours, the carried ones, renamed only if they clash, and the voices.

    The voices come last so that no column of release 0.1.0 moves.
    """

    def __init__(
        self, carried: Sequence[str], *, sentences: int, brief: bool, marked: bool, voices: bool
    ) -> None:
        self._carried, self._sentences = carried, sentences
        wanted = {"text": not brief, "needs_review": marked}
        self._ours = [name for name in self._flat({}) if wanted.get(name, True)]
        self._last = list(self._voices({})) if voices else []
        apart = names_apart(carried, [*self._flat({}), *self._last])
        self._names = [*self._ours, *apart, *self._last]
        self.header = BYTE_ORDER_MARK + csv_line(self._names)

    def line(self, record: Record) -> str:
        flat = self._flat(record)
        cells = [*map(flat.get, self._ours), *map(record["input"].get, self._carried)]
        cells += map(self._voices(record).get, self._last)
        if cut := [n for n, cell in zip(self._names, cells, strict=True) if is_too_long(cell)]:
            notice = f"Cut to fit Excel's cells, in this file only: {', '.join(cut)}."
            cells[self._ours.index("warnings")] = f"{flat['warnings']} {notice}".strip()
        return csv_line(cells)

    def _voices(self, record: Record) -> Record:
        cells = voice_cells(record.get("reads_as"), record.get("voices"))
        for side in ("evidence", "counter_evidence"):
            names = (found.get("speaker") for found in record.get(side, []))
            cells |= {f"{side}_{n + 1}_speaker": next(names, None) for n in range(self._sentences)}
        return cells

    def _flat(self, record: Record) -> dict[str, Any]:
        probabilities, error = record.get("probabilities", {}), record.get("error", {})
        quotations = {
            side: [found["text"] for found in record.get(side, [])]
            for side in ("evidence", "counter_evidence")
        }
        return {
            **{name: record.get(name) for name in ("id", "claim", "stance", "needs_review")},
            **{f"p_{stance}": probabilities.get(stance) for stance in STANCES},
            **{
                f"{side}_{rank + 1}": texts[rank] if rank < len(texts) else None
                for side, texts in quotations.items()
                for rank in range(self._sentences)
            },
            **{name: record.get(name) for name in ("log_odds", "balance")},
            "warnings": " ".join(notice["message"] for notice in record.get("warnings", [])),
            "error_code": error.get("code"),
            "error": error.get("message"),
            "method": record.get("model", {}).get("method"),
            **{name: record.get(name) for name in ("schema", "text")},
        }
