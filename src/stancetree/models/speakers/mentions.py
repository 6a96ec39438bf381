"""The words that name a source, taken apart: a pronoun, a titled name, or a description."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from stancetree.text.paragraphs import Span

_WORD = re.compile(r"[^\W_][\w.&'’/-]*")
_ASIDE = re.compile(r"[,(:;—]|\s(?:[–-]|who|whose|which|that)\s")
_PREPOSITIONS = {"of", "for", "from", "at", "in", "with", "on", "by", "to", "close", "familiar"}
_PARTICLES = {"de", "del", "van", "von", "der", "al", "bin", "el", "la", "da"}
_SUFFIXES = {"jr", "sr", "ii", "iii", "iv"}
DETERMINERS = {"the", "this", "that", "these", "those", "his", "her", "their", "its"}
_GENDERS = {
    **dict.fromkeys(["he", "him", "his", "mr", "sir", "spokesman", "congressman", "chairman"], "m"),
    **dict.fromkeys(["she", "her", "ms", "mrs", "miss", "spokeswoman", "congresswoman"], "f"),
    "chairwoman": "f",
}
_TITLES = """
    ambassador attorney bishop ceo chairman chairwoman chancellor chief commissioner councillor
    councilman councilwoman director doctor general governor judge justice leader mayor minister
    officer pope president professor secretary senator sheriff speaker spokesman spokesperson
    spokeswoman superintendent
"""
# A title as it stands before a name, and the role by which its bearer may be called later.
_ROLES = {
    **{title: title for title in _TITLES.split()},
    **dict.fromkeys(["rep", "representative", "congressman", "congresswoman"], "representative"),
    **{"gov": "governor", "sen": "senator", "gen": "general", "prof": "professor", "dr": "doctor"},
}
_HONORIFICS = {"mr", "ms", "mrs", "miss", "sir", "dame", "rev", "lt", "col", "sgt", "capt", "adm"}
_INSTITUTION_NOUNS = """
    administration agency association bank board bureau center centre church college commission
    committee company congress council court department federation force foundation fund group
    house institute journal ministry network news office organisation organization party police
    post press research senate service society state states times union university
"""
_INSTITUTIONS = set(_INSTITUTION_NOUNS.split())


class Kind(Enum):
    AUTHOR = auto()  # I, we
    PERSONAL = auto()  # he, she
    IMPERSONAL = auto()  # it, they
    RELATIVE = auto()  # who, which
    PERSON = auto()
    OTHER = auto()  # an institution, or a description such as "a senior aide"


_PRONOUNS = {
    **dict.fromkeys(["i", "we", "me", "my", "our", "us"], Kind.AUTHOR),
    **dict.fromkeys(["he", "she", "his", "her", "him"], Kind.PERSONAL),
    **dict.fromkeys(["it", "they", "its", "their", "them"], Kind.IMPERSONAL),
    **dict.fromkeys(["who", "which", "that", "whom"], Kind.RELATIVE),
}


@dataclass(frozen=True, slots=True)
class Mention:
    """`words` are in lower case: a person's own names, or a description without its determiner."""

    span: Span
    kind: Kind
    words: tuple[str, ...] = ()
    gender: str | None = None
    role: str | None = None  # a person's title, or the noun at the head of a description
    determiner: str | None = None


def read_mention(text: str, span: Span) -> Mention | None:
    """Take a source apart, leaving out what follows its name, as in ", a Democrat from Ohio".

    >>> found = read_mention("Gov. Dale Orrin of Ohio, a Democrat", (0, 35))
    >>> found.span, found.words, found.role
    ((0, 15), ('dale', 'orrin'), 'governor')
    """
    start, end = span
    aside = _ASIDE.search(text, start + 1, end)
    found = _read_phrase(text, start, aside.start() if aside else end)
    if found and found.kind is Kind.OTHER and aside and aside[0] == ",":
        # "a spokesman, Bo Ray"
        stop = _ASIDE.search(text, aside.end(), end)
        named = _read_phrase(text, aside.end(), stop.start() if stop else end)
        if named and named.kind is Kind.PERSON and len(named.words) > 1:
            return named
    return found


def _read_phrase(text: str, start: int, end: int) -> Mention | None:
    found = list(_WORD.finditer(text, start, end))
    if not found:
        return None
    written = [re.sub(r"(['’]s?|\.)$", "", word[0]) for word in found]
    words = [word.lower() for word in written]

    def through(last: int) -> Span:
        keeps_stop = "." in written[last] or words[last] in _SUFFIXES
        return found[0].start(), found[last].start() + len(
            found[last][0] if keeps_stop else written[last]
        )

    if len(words) == 1 and words[0] in _PRONOUNS and written[0] != "US":
        return Mention(through(0), _PRONOUNS[words[0]], gender=_GENDERS.get(words[0]))

    # The head of the phrase comes before its first preposition, unless that is part of a title.
    cuts = [i for i, word in enumerate(words) if i and word in _PREPOSITIONS]
    stops = [len(words), *cuts[:1]] if cuts and words[cuts[0] - 1] in _ROLES else cuts[:1]
    determiner = words[0] if words[0] in DETERMINERS | {"a", "an", "one", "another"} else None
    for stop in stops or [len(words)]:
        names = _personal_names(written[:stop])
        is_titled = stop == len(words) and cuts
        if is_titled and (len(names) < 3 or words[cuts[0]] != "of" or determiner):
            continue
        before = words[: stop - len(names) - (words[stop - 1] in _SUFFIXES)]
        if names and (not determiner or (len(names) > 1 and len(before) > 1)):
            gender = next(
                (_GENDERS[word] for word in before[bool(determiner) :] if word in _GENDERS), None
            )
            role = next((_ROLES[word] for word in reversed(before) if word in _ROLES), None)
            return Mention(through(stop - 1), Kind.PERSON, names[bool(is_titled) :], gender, role)
    head = words[(cuts[0] if cuts else len(words)) - 1]
    own = tuple(words[bool(determiner) :])
    role = _ROLES.get(head, head)
    return Mention(through(len(words) - 1), Kind.OTHER, own, _GENDERS.get(head), role, determiner)


def _personal_names(written: list[str]) -> tuple[str, ...]:
    """Return the capitalised words that end a phrase, back to a title, if they may be a name."""
    names: list[str] = []
    for word in reversed(written):
        lower = word.lower()
        if lower in _SUFFIXES and not names:
            continue
        is_name = (word[:1].isupper() and not word.isupper()) or lower.split("-")[0] in _PARTICLES
        if lower in _ROLES or lower in _HONORIFICS or lower in DETERMINERS or "." in word:
            break
        if lower in _INSTITUTIONS and not names:
            return ()
        if not (is_name or (names and len(word) == 1)):
            break
        names.insert(0, lower)
    return () if "and" in written else tuple(names)


def is_title(word: str) -> bool:
    return word in _ROLES or word in _HONORIFICS
