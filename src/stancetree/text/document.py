"""An article's text, with what is needed to cite it."""

from bisect import bisect_right
from dataclasses import dataclass, field

from stancetree.result import Notice, Source


@dataclass(frozen=True, slots=True)
class Document:
    """An article as it was read. `page_starts` holds each PDF page's first offset in `text`."""

    text: str = field(repr=False)
    source: Source = field(default_factory=Source)
    page_starts: tuple[int, ...] = field(default=(), repr=False)
    warnings: tuple[Notice, ...] = ()

    def page_at(self, offset: int) -> int | None:
        """Return the page, from 1, that holds a character, or None if there are no pages.

        >>> Document("One. Three.", page_starts=(0, 5, 5)).page_at(5)
        3
        """
        return bisect_right(self.page_starts, offset) or None


def count_words(text: str) -> int:
    """Count the runs of characters between spaces that have a letter or a digit.

    >>> count_words("Don't wait – it's 5 o'clock.")
    5
    """
    return sum(any(map(str.isalnum, word)) for word in text.split())
