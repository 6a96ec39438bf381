"""The words that corpora and coders use for each stance."""

import re
import unicodedata

from stancetree.errors import InputError
from stancetree.records.result import Stance

_NAMES: dict[Stance, str] = {
    "pro": "agree, agrees, for, favor, favour, in favor, in favour, support, supports",
    "con": "disagree, disagrees, against, anti, contra, oppose, opposes, refute, refutes",
    "neutral": "discuss, discusses, balanced, mixed, no side, no stance, observing, other",
    "unrelated": "irrelevant, not related, not relevant, off topic",
}
_STANCE_OF = {
    name: stance for stance, names in _NAMES.items() for name in (stance, *names.split(", "))
}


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
