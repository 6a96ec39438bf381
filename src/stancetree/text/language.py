"""Whether text is English, judged by its script and its commonest words."""

import re

_WORD = re.compile(r"[^\W\d_]+")
_LAST_LATIN_LETTER = "\u024f"
_SAMPLE = 20_000


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


_ENGLISH = _words("""
    the of and to that it is for with this are not be have has had they you we he she but by at from
    or should would will can their there which who what were been its our than more
""")
# Function words of the commonest languages in Latin script, leaving out those that English shares.
_FOREIGN = _words("""
    el la los las que y en por para una del es se le les des et est une du dans pas pour qui sont il
    che di non per della sono é não um uma os são der und das nicht ist ein eine zu den sind mit het
    een van niet zijn och att är og ikke det nie się jest że yang dan tidak ve bir bu
""")


def looks_english(text: str) -> bool:
    """Tell whether text may be English. Very short text gets the benefit of the doubt.

    >>> looks_english("Les impôts sont trop élevés."), looks_english("Taxes hurt growth.")
    (False, True)
    """
    words = _WORD.findall(text[:_SAMPLE].lower())
    letters = "".join(words)
    if 2 * sum(letter > _LAST_LATIN_LETTER for letter in letters) > len(letters):
        return False
    english = sum(word in _ENGLISH for word in words)
    foreign = sum(word in _FOREIGN for word in words)
    return foreign <= max(english, 1) and (len(words) < 25 or english >= 0.04 * len(words))
