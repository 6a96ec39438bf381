"""Records as Parquet, with typed and nested columns."""

import hashlib
import os
import re
from collections.abc import Mapping
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from stancetree.batch.outputs import Record
from stancetree.corpus.tables.cells import as_text
from stancetree.records.result import STANCES

_ROW_GROUP_BYTES = 2**21
_SURROGATE = re.compile("[\ud800-\udfff]")
_TEXT, _WHOLE, _REAL = pa.string(), pa.int64(), pa.float64()
_MASS = pa.struct(dict.fromkeys(("pro", "con", "uncertain"), _REAL))
_NOTICE = pa.struct({"code": _TEXT, "message": _TEXT})
_SPAN = {"start": _WHOLE, "end": _WHOLE}
_QUOTATIONS = pa.list_(
    pa.struct({"unit": _WHOLE, **_SPAN, "text": _TEXT, "page": _WHOLE, "speaker": _TEXT})
)
_VOICE = {
    "name": _TEXT,
    "mentions": pa.list_(pa.list_(_WHOLE)),
    "stance": _TEXT,
    "belief": _MASS,
    "evidence": _QUOTATIONS,
}
_UNIT = {
    **_SPAN,
    "voiced": pa.struct({"pro": _REAL, "con": _REAL}),
    "commitment": _REAL,
    "prominence": _REAL,
    "relevance": _REAL,
    "pruned": pa.bool_(),
    "duplicate_of": _WHOLE,
    "mass": _MASS,
    "parent": _WHOLE,
    "relation": _TEXT,
    "subtree_belief": _MASS,
    "speaker": _WHOLE,
}
_COLUMNS = {
    "claim": _TEXT,
    "text": _TEXT,
    "stance": _TEXT,
    "probabilities": pa.struct(dict.fromkeys(STANCES, _REAL)),
    "belief": _MASS,
    "log_odds": _REAL,
    "balance": _REAL,
    "evidence": _QUOTATIONS,
    "counter_evidence": _QUOTATIONS,
    "units": pa.list_(pa.struct(_UNIT)),
    "model": _TEXT,  # as JSON, since each method has fields of its own
    "warnings": pa.list_(_NOTICE),
    "source": pa.struct(
        {**dict.fromkeys(("location", "title", "author", "date"), _TEXT), "words": _WHOLE}
    ),
    "needs_review": pa.bool_(),
    "error": _NOTICE,
    "reads_as": _TEXT,
    "voices": pa.list_(pa.struct(_VOICE)),
}


class ParquetOutput:
    """Parquet is unreadable until it is whole, so it takes its name only then."""

    def __init__(self, path: Path, carried: Mapping[str, set[type]], *, brief: bool) -> None:
        self._path, self._draft = path, path.with_name(f"{path.name}.progress-draft")
        self._carried = {name: _column_type(kinds) for name, kinds in carried.items()}
        # Parquet has no empty struct.
        others = pa.struct(_storable(self._carried)) if carried else pa.null()
        columns = {"schema": _WHOLE, "id": _TEXT, "input": others, **_COLUMNS}
        if brief:
            del columns["text"], columns["units"]
        self._schema = pa.schema(columns)
        self._file = self._draft.open("w+b")
        self._writer = pq.ParquetWriter(self._file, self._schema, compression="zstd")
        self._waiting: list[Record] = []
        self._size = 0

    def write(self, record: Record) -> None:
        others = {
            name: _typed(value, self._carried[name]) for name, value in record["input"].items()
        }
        typed = {name: _typed(value, _COLUMNS.get(name)) for name, value in record.items()}
        self._waiting.append(_storable(typed | {"input": others if self._carried else None}))
        self._size += len(str(record))
        if self._size > _ROW_GROUP_BYTES:
            self._flush()

    def finish(self) -> str:
        if self._waiting:
            self._flush()
        self._writer.close()
        self._file.flush()
        os.fsync(self._file.fileno())
        self._file.seek(0)
        digest = hashlib.file_digest(self._file, "sha256").hexdigest()
        self._file.close()
        self._draft.replace(self._path)
        return digest

    def close(self) -> None:
        with suppress(OSError), closing(self._file):  # an unfinished draft is of no use anyway
            self._writer.close()
        self._draft.unlink(missing_ok=True)

    def _flush(self) -> None:
        self._writer.write_table(pa.Table.from_pylist(self._waiting, self._schema))
        self._waiting, self._size = [], 0


def _column_type(kinds: set[type]) -> pa.DataType:
    """A column of mixed or nested values is stored as text."""
    kinds = kinds - {type(None)}
    if kinds == {bool}:
        return pa.bool_()
    if kinds == {int}:
        return _WHOLE
    return _REAL if kinds and kinds <= {int, float} else _TEXT


def _typed(value: Any, kind: pa.DataType | None) -> Any:
    return as_text(value) if kind == _TEXT and value is not None else value


def _storable(value: Any) -> Any:
    """UTF-8 cannot hold half of a surrogate pair. One character replaces it, so offsets hold."""
    if isinstance(value, dict):
        return {_storable(name): _storable(inner) for name, inner in value.items()}
    if isinstance(value, list):
        return [_storable(inner) for inner in value]
    return _SURROGATE.sub("\ufffd", value) if isinstance(value, str) else value
