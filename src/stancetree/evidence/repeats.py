"""Repeated sentences. Dempster's rule assumes independent sources, so a repeat must not count."""

import re
import unicodedata
from collections.abc import Iterable

_MEANINGFUL = re.compile(r"[^\W_]+|\?")
_LONGEST_RETORT = 3  # words, as in "They are wrong."


def first_occurrences(sentences: Iterable[str]) -> list[int | None]:
    """Give each repeat the index of its original, ignoring case, spacing and most punctuation.

    An answer or a short retort takes its meaning from what it follows, so that must repeat too.

    >>> first_occurrences(["It works.", "It works?", "“IT WORKS”"])
    [None, None, 0]
    >>> first_occurrences(["Tea?", "No.", "Coffee?", "No.", "Tea?", "No."])
    [None, None, None, None, 0, 1]
    """
    earliest: dict[str, int] = {}
    replies: dict[str, dict[str, int]] = {}  # by their words, and then by what they follow
    originals: list[int | None] = []
    context = ""
    for index, sentence in enumerate(sentences):
        words = " ".join(_MEANINGFUL.findall(unicodedata.normalize("NFKC", sentence).casefold()))
        is_question = words.endswith("?")
        is_retort = not is_question and len(sentence.split()) <= _LONGEST_RETORT
        is_reply = context and (is_retort or (context.endswith("?") and not is_question))
        first = earliest.setdefault(words, index)
        if is_reply and (first == index or words in replies):
            first = replies.setdefault(words, {}).setdefault(context, index)
        originals.append(None if first == index else first)
        context = context if is_retort else words
    return originals
