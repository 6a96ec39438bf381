"""Users' text made safe to print."""

import re
import textwrap

WIDTH = 88
# Escape sequences and direction overrides would let an article redraw or reorder the report.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def one_line(text: str) -> str:
    """Join lines and replace control characters.

    >>> one_line("red\\x1b[31m\\r\\n  text")
    'red\ufffd[31m text'
    """
    return _UNPRINTABLE.sub("\ufffd", " ".join(text.split()))


def wrapped(text: str, lead: str = "", width: int = WIDTH) -> str:
    """Wrap text after `lead`, with later lines hanging under the first."""
    return textwrap.fill(
        one_line(text),
        max(width, len(lead) + 30),
        initial_indent=lead,
        subsequent_indent=" " * len(lead),
        break_long_words=False,
        break_on_hyphens=False,
    )


def percent(probability: float) -> str:
    """Round a probability without ever claiming certainty.

    >>> percent(0.914), percent(0.999), percent(0.001)
    ('91%', 'over 99%', 'under 1%')
    """
    if probability > 0.99:
        return "over 99%"
    return "under 1%" if probability < 0.01 else f"{probability:.0%}"
