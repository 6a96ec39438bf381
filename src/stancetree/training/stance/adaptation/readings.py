"""What a model makes of each row, kept on disk as it is read so that a run can resume."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from stancetree.errors import InputError
from stancetree.evaluation.examples import Example
from stancetree.evidence.calibration import Signals
from stancetree.methods.default.method import DefaultMethod
from stancetree.models.relevance import Embedder
from stancetree.models.stance.folder import StanceFolder
from stancetree.progress import Progress
from stancetree.records.document import Document
from stancetree.runtime.tokenizer import Tokenizer
from stancetree.text.sentences import squeeze
from stancetree.training.stance.adaptation.excerpts import excerpt


@dataclass(frozen=True)
class RowReading:
    """Each list has an entry for every sentence that the encoder read."""

    signals: Signals
    sentences: list[str]
    paragraphs: list[int]
    logits: list[list[float]]
    shortened: bool
    attributed: list[float] | None = None  # None if the run began before there was a tagger


Read = Callable[[Example, int], RowReading]


def reader(model: StanceFolder) -> Read:
    """Load a model as `explain` runs it, to read at most so many tokens of a row's text."""
    method = DefaultMethod(model)
    tokenizer, embedder = Tokenizer(model.base), Embedder("int8")

    def read(row: Example, limit: int) -> RowReading:
        text = excerpt(row.claim, row.text, limit, tokenizer, embedder)
        reading = method.read(row.claim, Document(text))
        return RowReading(
            reading.signals,
            [squeeze(reading.article.passage(index)) for index in reading.read],
            [reading.article.sentences[index].paragraph for index in reading.read],
            reading.logits.tolist(),
            shortened=text != row.text,
            attributed=reading.attributed,
        )

    return read


def read_rows(
    rows: Sequence[tuple[Example, int]], load: Callable[[], Read], path: Path, progress: Progress
) -> list[RowReading]:
    """Read each row up to its limit of tokens, going on from the readings that are at `path`."""
    with path.open("a+b") as file:
        file.seek(0)
        # A kill may have left half of a line.
        lines = [line for line in file if line.endswith(b"\n")]
        file.truncate(sum(map(len, lines)))
        readings = [_parsed(line, path) for line in lines]
        if unread := rows[len(readings) :]:
            read = load()
            progress.show(len(readings), len(rows))
            for row, limit in unread:
                readings.append(read(row, limit))
                file.write(json.dumps(asdict(readings[-1])).encode() + b"\n")
                file.flush()
                progress.show(len(readings), len(rows))
    return readings


def _parsed(line: bytes, path: Path) -> RowReading:
    try:
        stored = json.loads(line)
        return RowReading(**stored | {"signals": Signals(**stored["signals"])})
    except (KeyError, TypeError, ValueError) as error:
        raise InputError(
            f"{path} is damaged. Delete it, and run the same command.", "stale_checkpoint"
        ) from error
