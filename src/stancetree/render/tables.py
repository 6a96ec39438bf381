"""Tables of figures, as plain text and as Markdown."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain

from stancetree.render.terminal import one_line


def with_interval(estimate: Mapping[str, float] | None, form: str = ".3f") -> str:
    """
    >>> with_interval({"value": 0.5, "low": 0.25, "high": 0.75}, ".0%")
    '50% (25% to 75%)'
    """
    if estimate is None:
        return "-"
    return f"{estimate['value']:{form}} ({estimate['low']:{form}} to {estimate['high']:{form}})"


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """Lay out an indented table, with its first column to the left and the rest to the right."""
    first, *rest = (max(map(len, column)) for column in zip(*rows, strict=True))
    return [
        "  ".join(["", name.ljust(first), *map(str.rjust, cells, rest)]).rstrip()
        for name, *cells in rows
    ]


def markdown_table(header: Collection[str], rows: Iterable[Iterable[object]]) -> Iterator[str]:
    """Yield each line as soon as its row is known.

    >>> list(markdown_table(["a", "b"], [[1, 2]]))
    ['| a | b |', '| --- | --- |', '| 1 | 2 |']
    """
    for row in chain([header, ["---"] * len(header)], rows):
        yield "| " + " | ".join(one_line(str(cell)).replace("|", r"\|") for cell in row) + " |"
