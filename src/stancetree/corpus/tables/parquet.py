"""Parquet, a few rows at a time."""

from pathlib import Path
from typing import BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

from stancetree.corpus.tables.columns import Columns, Header, Records
from stancetree.errors import InputError


def parquet_records(file: BinaryIO, path: Path, columns: Columns) -> Records:
    try:
        # Without a buffer size, a whole row group is read at once, and that is often the file.
        table = pq.ParquetFile(file, buffer_size=2**20, pre_buffer=False)
        names = table.schema_arrow.names
        if not columns.are_in(names):
            raise columns.missing_from(path, [names])
        header = Header(names, path, columns)
        rows = (
            cells
            for batch in table.iter_batches(batch_size=64, use_threads=False)
            for cells in zip(*(_values(column) for column in batch.columns), strict=True)
        )
        for number, cells in enumerate(rows, start=1):
            if record := header.record(cells):
                yield "Row", number, record
    except InputError:
        raise
    except (pa.ArrowException, OSError, OverflowError, ValueError) as error:
        raise InputError(f"{path} is not a whole Parquet file: {error}", "bad_table") from error


def _values(column: pa.Array) -> list[object]:
    if pa.types.is_timestamp(column.type):  # Python's own times stop at microseconds
        column = column.cast(pa.timestamp("us", column.type.tz), safe=False)
    values: list[object] = column.to_pylist()
    return values
