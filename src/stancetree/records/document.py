"""An article's text, with what is needed to cite it."""

from bisect import bisect_right
from dataclasses import dataclass, field
from operator import itemgetter
from typing import Any

from stancetree.records.result import Notice, Source


@dataclass(frozen=True, slots=True)
class Document:
    """An article as it was read.

    `pages` holds `(offset, page)` wherever a PDF's page changes. `quoted` holds the half-open spans
    that the file marked as block quotations.
    """

    text: str = field(repr=False)
    source: Source = field(default_factory=Source)
    pages: tuple[tuple[int, int], ...] = field(default=(), repr=False)
    warnings: tuple[Notice, ...] = ()
    quoted: tuple[tuple[int, int], ...] = field(default=(), repr=False)

    def page_at(self, offset: int) -> int | None:
        """Return the page, from 1, that holds a character, or None if there are no pages.

        >>> Document("One. Three.", pages=((0, 1), (5, 3))).page_at(5)
        3
        """
        changes = bisect_right(self.pages, offset, key=itemgetter(0))
        return self.pages[changes - 1][1] if changes else None


def restored_document(known: dict[str, Any]) -> Document:
    """Undo `asdict`, and a trip through JSON."""
    warnings = tuple(Notice(**notice) for notice in known["warnings"])
    pages, quoted = (tuple(map(tuple, known[name])) for name in ("pages", "quoted"))
    return Document(known["text"], Source(**known["source"]), pages, warnings, quoted)


def count_words(text: str) -> int:
    """Count the runs of characters between spaces that have a letter or a digit.

    >>> count_words("Don't wait – it's 5 o'clock.")
    5
    """
    return sum(any(map(str.isalnum, word)) for word in text.split())
