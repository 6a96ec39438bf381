"""Whether text is English, by py3langid."""

import re
import threading

_WORD = re.compile(r"[^\W\d_]+")
_SAMPLE = 5_000
# The identifier takes a second to load, which text that is plainly English is spared.
_COMMONEST = frozenset({"the", "and", "that", "with", "this", "should", "were", "not", "they"})
_PLAIN_SHARE = 0.06
_LEAD = 20  # in log odds. A few words of English give another language a smaller one.
_PIDGIN = "pcm"  # the identifier's name for much English news from Nigeria
_ONE_AT_A_TIME = threading.Lock()  # or each of a batch's threads would load its own 110 MB


def looks_english(text: str) -> bool:
    """Tell whether text may be English. A few words get the benefit of the doubt.

    >>> looks_english("Les impôts sont trop élevés."), looks_english("Taxes hurt growth.")
    (False, True)
    """
    words = _words(text)
    if sum(word in _COMMONEST for word in words) >= _PLAIN_SHARE * len(words):
        return True
    from py3langid import rank

    with _ONE_AT_A_TIME:
        scores: dict[str, float] = dict(rank(text[:_SAMPLE]))
    return max(scores.values()) - max(scores["en"], scores[_PIDGIN]) < _LEAD


def foreign_parts(claim: str, article: str) -> list[str]:
    """Name which of the two is not English. A claim in an English article's words is English.

    >>> foreign_parts("gun control", "Die Stadt braucht keine neuen Gesetze.")
    ['article']
    """
    if not looks_english(article):
        return ["article"] if looks_english(claim) else ["claim", "article"]
    own = set(_words(claim))
    is_shared = 2 * len(own.intersection(_words(article))) >= len(own)
    return [] if is_shared or looks_english(claim) else ["claim"]


def _words(text: str) -> list[str]:
    return _WORD.findall(text[:_SAMPLE].lower())
