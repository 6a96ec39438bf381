"""The words that name a source, taken apart: a pronoun, a titled name, or a description."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from stancetree.models.speakers.lexicon import (
    DEFINITE,
    DETERMINERS,
    EMPTY,
    FORENAMES,
    GENDERS,
    HONORIFICS,
    INSTITUTIONS,
    PARTICLES,
    PREPOSITIONS,
    RANKS,
    SHORT_TITLES,
    SUFFIXES,
    TITLES,
    is_a_person,
    is_label,
    is_title,
    word_set,
)
from stancetree.text.paragraphs import Span

_WORD = re.compile(r"(?:[^\W\d_]\.){2,}|[^\W_]+(?:[&'’-][^\W_]+)*")
_POSSESSIVE = re.compile(r"['’]s$")
_ASIDE = re.compile(r",(?!\d)|[(:;—]|\s(?:[–-]|who|whose|which|that|where|as|he|she|himself)\b")
_ADVERB = re.compile(r"[a-z]+(?<!mi)(?<!mb)ly")  # but not "family" or "assembly"
# "Debating Ray" or "Interestingly Ray". A shorter word may be a forename, such as "Irving".
_OPENER = re.compile(r"[A-Z][a-z]{4,}(?:ing|[a-z]ed|[a-z]ly) [A-Z]")
_STUDIES = word_set("poll report study survey")
_FRAGMENT = re.compile(r"\w|[\d.,]+|[a-z-]*[a-rt-z](?<!people)(?<!police)(?<!research)(?<!data)")
_APPOSITION = re.compile(
    r", (?:(?:an?|the) (?:[\w'’.-]+ ){0,3}?)?[a-z]+(?=[,.]| (?:of|at|for|from|in|to|with|who)\b)"
)
_DESCRIBED = re.compile(
    r"\b[Aa]n? (?:(?:new|recent|separate|[A-Z\d][\w/&-]*) ){0,6}(?:poll|survey|study|report)\b"
    r"|(?<!, )\b(?:[Tt]he|An?|One|Another|His|Her) (?:(?:[A-Z]\w*|senior|former|vice|prime) ){0,3}"
    rf"(?:{'|'.join(sorted(TITLES))}|man|woman|official|aide|lawyer)\b(?!-|,? [A-Z]| of\b)"
)
_SAID = r"\b(?:said|says|added|adds|wrote|writes|found|reported|continued|argued|[Aa]ccording to)"
_SAID_BEFORE = re.compile(rf"{_SAID}\s+$")
_SAID_AFTER = re.compile(rf",?\s+(?:\w+ )?(?:{_SAID}|told)\b")
_OWN_PRONOUN = re.compile(r" (?:ha[sd] )?(?:said|says|\w+ed)(?: that| in)? (he|she|his|her)\b")


class Kind(Enum):
    AUTHOR = auto()  # I, we
    PERSONAL = auto()  # he, she
    IMPERSONAL = auto()  # it, they
    RELATIVE = auto()  # who, which
    NOBODY = auto()  # some, you, here
    NAME = auto()  # capitalised words that may be a person's name
    DESCRIPTION = auto()  # "a senior aide", "the World Bank"


_PRONOUNS = {
    **dict.fromkeys(word_set("i we me my our us"), Kind.AUTHOR),
    **dict.fromkeys(word_set("he she his her him himself herself"), Kind.PERSONAL),
    **dict.fromkeys(word_set("it they its their them"), Kind.IMPERSONAL),
    **dict.fromkeys(word_set("who which that whom"), Kind.RELATIVE),
}


@dataclass(frozen=True, slots=True)
class Mention:
    """`words` are in lower case: a person's own names, or a description without its determiner."""

    span: Span
    kind: Kind
    words: tuple[str, ...] = ()
    gender: str | None = None
    role: str | None = None  # a person's title, or the noun at the head of a description
    is_person: bool = False  # the words themselves show it
    suffix: str | None = None
    determiner: str | None = None

    @property
    def is_definite(self) -> bool:
        return self.determiner in DEFINITE


def find_names(text: str, sentence: Span, lower_case: set[str]) -> Iterator[Mention]:
    """Yield what may be people's names. `lower_case` has the article's uncapitalised words.

    >>> [(m.words, m.role) for m in find_names("While Gov. Dale Orrin slept", (0, 27), set())]
    [(('dale', 'orrin'), 'governor')]
    """
    found = list(_WORD.finditer(text, *sentence))
    words = [_plain(word[0]) for word in found]

    def is_capitalised(at: int) -> bool:
        if not found[at][0][0].isupper() and not words[at].startswith(("al-", "el-")):
            return False
        if len(words[at]) == 1:
            return text.startswith(".", found[at].end())
        opens = at == 0 and words[at] not in FORENAMES and _OPENER.match(text, found[at].start())
        by_position = opens or (at == 0 and words[at] in lower_case and not is_title(words[at]))
        return not (by_position or words[at] in EMPTY or re.match("[dri]-", words[at]))

    def continues(at: int) -> bool:
        gap = text[found[at - 1].end() : found[at].start()]
        if not gap.removeprefix(".").isspace() or _POSSESSIVE.search(found[at - 1][0]):
            return gap == ", " and words[at] in SUFFIXES
        links = words[at] in PARTICLES or words[at - 1 : at + 1] == ["secretary", "of"]
        return is_capitalised(at + (links and at + 1 < len(found)))

    stop = 0
    for first in range(len(found)):
        if first >= stop and is_capitalised(first):
            stop = next(
                (at for at in range(first + 1, len(found)) if not continues(at)), len(found)
            )
            lead = max(0, first - 3)
            if name := _read_name(text, found[first:stop], words[lead:first]):
                yield name


def _read_name(text: str, run: list[re.Match[str]], before: list[str]) -> Mention | None:
    words = [_plain(word[0]) for word in run]
    suffix = words.pop() if len(words) > 1 and words[-1] in SUFFIXES else None
    titled = max((at + 1 for at, word in enumerate(words[:-1]) if is_title(word)), default=0)
    first = titled + 2 * (words[titled] == "of")  # "Secretary of State"
    known = [at for at in range(first, len(words) - 1) if words[at] in FORENAMES]
    labels = (at + 1 for at in range(first, len(words) - 2) if is_label(words[at]))
    first = known[0] if known else max(labels, default=first)
    own = tuple(words[first:])
    if not 0 < len(own) < 5 or own[-1] in INSTITUTIONS or (is_title(own[-1]) and not known):
        return None
    if before[-1:] == ["the"] and not first:
        return None

    start = run[max(0, titled - 5) if titled else first].start()
    end = run[-1].start() + len(_POSSESSIVE.sub("", run[-1][0]))
    end += suffix in ("jr", "sr") and text.startswith(".", end)
    if titled:
        role: str | None = _role([*before, *words[:titled]])
    else:
        role = _role_beside(text, (start, end), [*before, *words[:first]]) if own[1:] else None
    pronoun = _OWN_PRONOUN.match(text, end)
    gender = (
        GENDERS.get(words[titled - 1] if titled else (role or "").rpartition(" ")[2])
        or (FORENAMES[own[0]] if known else None)
        or (GENDERS[pronoun[1]] if pronoun else None)
    )
    title = None if role in HONORIFICS - {"lady"} else role
    return Mention((start, end), Kind.NAME, own, gender, title, bool(role or gender), suffix)


def _role_beside(text: str, name: Span, before: list[str]) -> str | None:
    """Read "economist Bo Ray", "an economist, Bo Ray," or "Bo Ray, an economist at"."""
    start, end = name
    mark = text[max(0, start - 2) : start].strip()
    is_joined = mark.isalpha() or (mark == "," and text.startswith((",", "."), end))
    apposition = _APPOSITION.match(text, end)
    after = [_plain(word) for word in apposition[0][2:].split()] if apposition else []
    labels = (own for own in (before if is_joined else [], after) if own)
    return next((_role(own) for own in labels if is_a_person(own[-1])), None)


def read_source(text: str, span: Span, names: Sequence[Mention]) -> Mention:
    """Take a source apart. `names` are those in it or just after it.

    >>> read_source("a new poll by Gallup, out today", (0, 31), []).role
    'poll'
    """
    start, end = span
    aside = _ASIDE.search(text, start + 1, end)
    found = list(_WORD.finditer(text, start, aside.start() if aside else end))
    words = [_plain(word[0]) for word in found]
    pronoun = words[0].partition("'")[0] if len(words) == 1 and found[0][0] != "US" else ""
    if pronoun in _PRONOUNS:
        return Mention(found[0].span(), _PRONOUNS[pronoun], gender=GENDERS.get(pronoun))
    while words and (words[-1] in EMPTY or _ADVERB.fullmatch(found[-1][0])):
        del words[-1], found[-1]
    if not words or words[0] in PREPOSITIONS or _FRAGMENT.fullmatch(text, start, found[-1].end()):
        return Mention(span, Kind.NOBODY)
    start, end = found[0].start(), found[-1].start() + len(_POSSESSIVE.sub("", found[-1][0]))

    # The head of a phrase comes before its first preposition, unless that is part of a title.
    cuts = (
        at
        for at, word in enumerate(words)
        if (at and word in PREPOSITIONS and words[at - 1] not in ("secretary", "chief"))
        or (at and word.endswith("ed") and words[at - 1] in _STUDIES)
    )
    head = next(cuts, len(words)) - 1
    determiner = words[0] if words[0] in DETERMINERS else None
    is_single = not {"and", "or", "nor"} & set(words[:head])
    is_person = is_single and bool(determiner) and is_a_person(words[head])
    for name in names if is_single else ():
        is_head = name.span[0] <= found[head].start() < name.span[1]
        if name.role and name.span[1] == end and found[head][0].istitle():
            is_head |= words[head] in INSTITUTIONS  # "Bank of England Governor Bo Ray"
        lead = text[start : name.span[0]].split()[-1:]
        is_whole = name.is_person or not any(map(_opens_a_longer_name, lead))
        follows = text[end : name.span[0]] == ", " and len(name.words) > 1 and is_person
        if (is_head and is_whole) or (follows and (name.is_person or "spokes" in words[head])):
            return name
    gender = GENDERS.get(words[head])
    words = ["poll" if word == "survey" else SHORT_TITLES.get(word, word) for word in words]
    own, role = tuple(words[bool(determiner) :]), _role(words[: head + 1])
    return Mention((start, end), Kind.DESCRIPTION, own, gender, role, is_person, None, determiner)


def find_descriptions(text: str, sentence: Span) -> Iterator[Mention]:
    """Yield polls, and people known by their role: "the poll" or "he" may then stand for them."""
    for found in _DESCRIBED.finditer(text, *sentence):
        yield read_source(text, found.span(), [])


def is_beside_speech_verb(text: str, span: Span) -> bool:
    start, end = span
    return bool(
        _SAID_BEFORE.search(text, max(0, start - 15), start) or _SAID_AFTER.match(text, end)
    )


def follows_preposition(text: str, at: int) -> bool:
    return any(word.lower() in PREPOSITIONS for word in text[max(0, at - 12) : at].split()[-1:])


def _role(words: list[str]) -> str:
    """Return the last word with its ranks: a former or vice president is not "the president"."""
    *before, noun = (SHORT_TITLES.get(word, word) for word in words)
    return " ".join([*(word for word in before[-4:] if word in RANKS), noun])


def _plain(word: str) -> str:
    return _POSSESSIVE.sub("", word).lower().replace("’", "'")


def _opens_a_longer_name(word: str) -> bool:
    return word.istitle() and word.isalpha() and word.lower() not in EMPTY
