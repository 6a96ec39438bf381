"""A claim and an article with the right answer."""

from dataclasses import dataclass

from stancetree.errors import InputError
from stancetree.result import Stance
from stancetree.text.paragraphs import Span

_NAMES: dict[Stance, tuple[str, ...]] = {
    "pro": ("agree", "agrees", "for", "favor", "favour", "support", "supports"),
    "con": ("disagree", "disagrees", "against", "oppose", "opposes", "refute", "refutes"),
    "neutral": ("discuss", "discusses", "balanced", "observing", "other"),
    "unrelated": (),
}
_STANCE_OF = {name: stance for stance, names in _NAMES.items() for name in (stance, *names)}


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

    >>> stance_named(" Disagree")
    'con'
    """
    try:
        return _STANCE_OF[label.strip().lower()]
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
