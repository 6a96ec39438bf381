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
        names = [name for name in table.schema_arrow.names if name not in columns.skipped]
        wanted = names if columns.skipped else None
        if not columns.are_in(names):
            raise columns.missing_from(path, [names])
        header = Header(names, path, columns)
        rows = (
            cells
            for batch in table.iter_batches(batch_size=64, columns=wanted, use_threads=False)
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
    values: list[object] = column.cast(_coarser(column.type), safe=False).to_pylist()
    return values


def _coarser(kind: pa.DataType) -> pa.DataType:
    """Python's own times stop at microseconds."""
    match kind:
        case pa.TimestampType(unit="ns"):
            return pa.timestamp("us", kind.tz)
        case pa.Time64Type():
            return pa.time64("us")
        case pa.DurationType(unit="ns"):
            return pa.duration("us")
        case pa.StructType():
            return pa.struct(field.with_type(_coarser(field.type)) for field in kind)
        case pa.MapType():
            return pa.map_(_coarser(kind.key_type), _coarser(kind.item_type))
        case pa.ListType() | pa.LargeListType() | pa.FixedSizeListType():
            return pa.large_list(_coarser(kind.value_type))
    return kind
