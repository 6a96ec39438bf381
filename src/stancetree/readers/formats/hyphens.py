"""What stands between two lines of a paragraph, once they are one line again."""

import re
from functools import cache

from spellchecker import SpellChecker

_WORD = re.compile(r"\w+(?:-\w+)*")
_BROKEN = re.compile(r"(?<![\w-])([\w-]*\w)-$")


class LineJoiner:
    """Tells "trans-/port" from "low-/income" by the document's own words, then a dictionary."""

    def __init__(self, document: str) -> None:
        self._used = set(_WORD.findall(document.lower()))

    def ending(self, line: str, following: str) -> str:
        """Return `line` as it should stand just before `following`.

        >>> ending = LineJoiner("").ending
        >>> ending("trans-", "port"), ending("low-", "income"), ending("free", "buses")
        ('trans', 'low-', 'free ')
        """
        if line.endswith("\xad"):
            return line[:-1]
        head, tail = _BROKEN.search(line[-60:]), _WORD.match(following)
        if head is None or tail is None:
            is_closed_dash = line.endswith(("—", "–", "/")) and line[-2:-1].strip()
            return line if is_closed_dash or line[-1] + following[0] == "--" else f"{line} "
        return line[:-1] if self._is_one_word(head[1], tail[0]) else line

    def _is_one_word(self, head: str, tail: str) -> bool:
        if f"{head}-{tail}".lower() in self._used:
            return False
        head, tail = head.rpartition("-")[2], tail.partition("-")[0]
        if not (head + tail).isalpha() or (tail[0].isupper() and not head.isupper()):
            return False
        if (head + tail).lower() in self._used or is_word(head + tail):
            return True
        return not (is_word(head) and is_word(tail))


def is_word(letters: str) -> bool:
    return letters in _dictionary()


@cache
def _dictionary() -> SpellChecker:
    return SpellChecker()
