"""The option that marks doubtful results, shared by `explain` and `batch`."""

from typing import Annotated

from typer import Option

from stancetree.records.result import check_min_confidence


def _checked(value: float | None) -> float | None:
    if value is not None:
        check_min_confidence(value)
    return value


MinConfidence = Annotated[
    float | None,
    Option(
        metavar="P",
        callback=_checked,
        help="Mark a result for review if its confidence is under this, from 0 to 1.",
    ),
]
