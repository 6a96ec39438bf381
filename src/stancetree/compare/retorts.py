"""A quotation with what it answers, for wherever it is shown away from its article."""

import re

from stancetree.records.result import Quotation, Result

_NAMES_THE_SUBJECT = 0.25
_LONGEST_RETORT, _LONGEST_POINTER, _MOST_CONTEXT = 3, 10, 2  # words, words, and units
_POINTER = re.compile(r"(?i)\b(?:they|them|their|he|she|it|this|that|these|those|so|such)\b")


def in_context(quotation: Quotation, result: Result) -> str:
    """Away from its article, "They are wrong." is no argument, so start at what it answers.

    A source is never credited with another's words, so its quotation stops at its own.
    """
    first, speaker = quotation.unit, result.units[quotation.unit].speaker
    while first > max(0, quotation.unit - _MOST_CONTEXT) and _leans_back(first, result):
        if speaker not in (None, result.units[first - 1].speaker):
            break
        first -= 1
    start = quotation.start if first == quotation.unit else result.units[first].start
    return result.text[start : quotation.end]


def _leans_back(index: int, result: Result) -> bool:
    unit = result.units[index]
    # Without masses the method is memnet, whose relevance is a whole paragraph's.
    if unit.mass is None or unit.relevance is None or unit.relevance >= _NAMES_THE_SUBJECT:
        return False
    words = (text := result.text[unit.start : unit.end]).split()
    return len(words) <= (_LONGEST_POINTER if _POINTER.search(text) else _LONGEST_RETORT)
