"""A claim and an article with the right answer."""

import re
import unicodedata
from dataclasses import dataclass

from stancetree.errors import InputError
from stancetree.records.result import Stance
from stancetree.text.paragraphs import Span

_NAMES: dict[Stance, str] = {
    "pro": "agree, agrees, for, favor, favour, in favor, in favour, support, supports",
    "con": "disagree, disagrees, against, anti, contra, oppose, opposes, refute, refutes",
    "neutral": "discuss, discusses, balanced, mixed, no side, no stance, observing, other",
    "unrelated": "irrelevant, not related, not relevant, off topic",
}
_STANCE_OF = {
    name: stance for stance, names in _NAMES.items() for name in (stance, *names.split(", "))
}


@dataclass(frozen=True, slots=True)
class Example:
    """A labelled pair, and where known the sentences that are best to quote or that oppose it."""

    claim: str
    text: str
    label: Stance
    key: tuple[Span, ...] = ()
    opposing: tuple[Span, ...] = ()


def stance_named(label: str) -> Stance:
    """Translate a corpus's label.

    >>> stance_named(" Disagree"), stance_named("Off-topic.")
    ('con', 'unrelated')
    """
    typed = unicodedata.normalize("NFKC", label).lower()
    try:
        return _STANCE_OF[re.sub(r"[\s_.'\"‘’“”-]+", " ", typed).strip()]
    except KeyError:
        raise InputError(
            f"The label {label!r} is not one of: {', '.join(_STANCE_OF)}.", "unknown_label"
        ) from None


def is_among(span: Span, marked: tuple[Span, ...]) -> bool:
    """Tell whether a span matches a marked one: they share over half of the shorter of the two."""
    start, end = span
    return any(
        2 * (min(end, last) - max(start, first)) > min(end - start, last - first)
        for first, last in marked
    )
