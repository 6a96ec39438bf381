"""Shares from Python. NumPy is imported on the first call, and not with the package."""

from collections.abc import Sequence

from stancetree.corpus.dates import DateOrder
from stancetree.records.shares import Period, Shares, Subject
from stancetree.study.tables import Table


def stance_shares(
    results: Table,
    *,
    by: str | Sequence[str] = (),
    over: str | None = None,
    every: Period | None = None,
    dates: DateOrder | None = None,
    coded: Table | None = None,
    of: Subject = "authors",
    keep_copies: bool = False,
) -> Shares:
    """Count a batch's output, as `stancetree shares` does.

    `results` and `coded` are each a path, a data frame or a list of dictionaries. `coded` may also
    be a list of those.
    """
    from stancetree.study.codings import read_codings
    from stancetree.study.groups import Grouping
    from stancetree.study.results import Results
    from stancetree.study.shares import count_shares

    loaded = Results(results)
    grouping = Grouping.of(loaded, by, over, every, dates)
    codings = None if coded is None else read_codings(_several(coded), loaded)
    return count_shares(loaded, grouping, codings, of=of, keep_copies=keep_copies)


def _several(coded: Table) -> list[Table]:
    is_list = isinstance(coded, list | tuple) and coded and not isinstance(coded[0], dict)
    return list(coded) if is_list else [coded]
