"""A claim and an article with the right answer."""

from dataclasses import dataclass

from stancetree.records.labels import stance_named as stance_named
from stancetree.records.result import Stance
from stancetree.text.paragraphs import Span


@dataclass(frozen=True, slots=True)
class Example:
    """A labelled pair, and where known the sentences that are best to quote or that oppose it."""

    claim: str
    text: str
    label: Stance
    key: tuple[Span, ...] = ()
    opposing: tuple[Span, ...] = ()


def is_among(span: Span, marked: tuple[Span, ...]) -> bool:
    """Tell whether a span matches a marked one: they share over half of the shorter of the two."""
    start, end = span
    return any(
        2 * (min(end, last) - max(start, first)) > min(end - start, last - first)
        for first, last in marked
    )
