"""What typography alone says is quoted: quotation marks, `>` lines and embedded posts."""

import re
from collections.abc import Iterator

from stancetree.text.paragraphs import Span

_MARK = re.compile(r'["“”«»]')
_MARKED_LINES = re.compile(r"^[ \t]*>.*", re.MULTILINE)
# How an embedded post is signed: "— Ann Lee (@annlee) March 3, 2019".
_SIGNATURE = re.compile(
    r"[—–-] ?(?P<name>[^\s—–(][^\n—–(]{0,60}?) \(@\w{1,30}\) +\w+\.? \d{1,2},? \d{4}"
)
_LONGEST_POST = 600


def inside_quotation_marks(paragraph: str) -> Iterator[Span]:
    """Yield the quoted spans, with their marks. One that is left open runs to the end.

    >>> list(inside_quotation_marks('A "b" c “d'))
    [(2, 5), (8, 10)]
    """
    opened = None
    for mark in _MARK.finditer(paragraph):
        at = mark.start()
        opens = mark[0] in "“«" or (mark[0] == '"' and not paragraph[at - 1 : at].strip(" ([—–:"))
        if opens and opened is None:
            opened = at
        elif not opens and opened is not None:
            yield opened, at + 1
            opened = None
    if opened is not None:
        yield opened, len(paragraph)


def marked_lines(text: str) -> list[Span]:
    """Find the lines that start with `>`, as mail and forums quote."""
    return [line.span() for line in _MARKED_LINES.finditer(text)]


def embedded_posts(text: str) -> Iterator[tuple[Span, Span]]:
    """Yield each signed post, with its signature, and the name in that signature.

    >>> list(embedded_posts("She wrote:\\nVote no!\\n— Ann Lee (@lee) May 3, 2019"))
    [((11, 47), (22, 29))]
    """
    for signature in _SIGNATURE.finditer(text):
        earliest = max(0, signature.start() - _LONGEST_POST)
        above = text[earliest : signature.start()].rstrip()
        yield (earliest + above.rfind("\n") + 1, signature.end()), signature.span("name")
