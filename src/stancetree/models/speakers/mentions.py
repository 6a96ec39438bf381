"""The words that name a source, taken apart: a pronoun, a titled name, or a description."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from stancetree.text.paragraphs import Span


def _set(words: str) -> set[str]:
    return set(words.split())


_PREPOSITIONS = _set("""
    about after against among at before between by for from in including like of on over than to
    under with without close familiar
""")
_DEFINITE = _set("the this that these those")
_DETERMINERS = _DEFINITE | _set("a an one another his her their its")
# Words that name nobody, whatever their capitals.
_EMPTY = (
    _PREPOSITIONS
    | _DETERMINERS
    | _set("""
    all also although and any anybody anyone as asked because both but did does don't each either
    even everybody everyone few he here herself him himself how however i if is it many me meanwhile
    most my neither no nobody none nor now once or others our s said says several she since so some
    somebody someone still then there they though unless until we what when where whether which
    while who whom why yet you your monday tuesday wednesday thursday friday saturday sunday
    earlier later today yesterday such image images photo photograph copyright caption getty
""")
)
_TITLES = _set("""
    adviser ambassador attorney bishop ceo chairman chairwoman chancellor chief commissioner
    councillor councilman councilwoman director doctor general governor judge justice leader mayor
    minister officer pope premier president professor representative secretary senator sheriff
    speaker spokesman spokesperson spokeswoman superintendent whip
""")
_SHORT_TITLES = {
    **dict.fromkeys(["rep", "reps", "congressman", "congresswoman"], "representative"),
    **{"gov": "governor", "sen": "senator", "sens": "senator", "gen": "general", "dr": "doctor"},
    **{"prof": "professor", "lt": "lieutenant"},
}
_HONORIFICS = _set("mr ms mrs miss sir dame madame lord lady rev col sgt capt adm")
_RANKS = _set("assistant deputy former lieutenant prime shadow vice attorney inspector")
_PERSON_NOUN = re.compile(
    r"(?!(?:lett|ord|.*pap|chamb|cent|numb|answ)er$).*"
    r"(er|or|ist|ant|ident|udent|man|ial|ian|aide|[dc]ate|source|ee|yst|crat|ican|ive|ert|nurse"
    r"|head|chair|fellow|cleric|critic|scholar)"
)
INSTITUTIONS = _set("""
    act administration agency association bank board bureau campaign center centre church city co
    college commission committee company congress corp corporation council county court department
    federation force foundation fund group house inc institute journal ltd magazine management media
    ministry network news office organisation organization party police post press research school
    senate service society state states street times union university
    american americans democrat democrats republican republicans
""")
_PARTICLES = _set("de del van von der al bin el la da")
_SUFFIXES = _set("jr sr ii iii iv")
# Common forenames that are all but always of one gender. They rule out the wrong "he" or "she".
_MEN = _set("""
    aaron adam ahmed alan albert andrew andy anthony antonio arthur barack barry ben benjamin bernie
    bill bob boris brad brett brian bruce carl carlos charles christopher chuck craig dan daniel
    dave david dennis dick donald doug douglas ed edward eric frank fred gary george greg harry
    henry howard ian jack jacob jake james jason jeb jeff jeffrey jeremy jerry jim jimmy joe joel
    john jon jonathan jose joseph josh joshua juan justin keith ken kenneth kevin larry luis marc
    marco mark martin matt matthew michael mike mitch mitt mohammed nathan neil nicholas nick omar
    patrick paul pete peter phil philip ralph rand raymond richard rick rob robert rod roger ron
    ronald roy rudy ryan samuel scott sean simon stephen steve steven ted thomas tim timothy todd
    tom tony victor vladimir walter wayne william
""")
_WOMEN = _set("""
    abigail alexandra alexandria alice alison amanda amy ana angela ann anna anne ashley barbara
    beth betsy betty brenda carly carol caroline carolyn catherine chelsea cheryl christina
    christine cindy claire cynthia debbie deborah denise diana diane dianne donna elaine elena
    elizabeth ellen emily emma erica erin fatima gloria grace hannah heather helen hillary ivanka
    jane janet jen jennifer jessica jill joan joyce judith judy julia julie kamala karen kate
    katherine kathleen kathryn kathy katie kellyanne kimberly kirsten kristen laura lauren linda
    lisa liz lori loretta lucy marcia margaret maria marie martha mary maya megan megyn melania
    melissa michele michelle monica nancy natalie nicole nikki nina olivia pamela patricia patty
    paula priya rachel rebecca rosa ruth sally samantha sandra sara sarah sharon sheila sonia sophie
    stephanie susan teresa theresa tina valerie victoria wendy
""")
_FORENAMES = dict.fromkeys(_MEN, "m") | dict.fromkeys(_WOMEN, "f")
_GENDERS = {
    **dict.fromkeys(_set("he him his himself mr sir lord man father son brother husband"), "m"),
    **dict.fromkeys(_set("she her herself ms mrs miss madame lady woman mother wife sister"), "f"),
    **dict.fromkeys(_set("spokesman congressman chairman councilman pope"), "m"),
    **dict.fromkeys(_set("spokeswoman congresswoman chairwoman councilwoman daughter"), "f"),
}

_WORD = re.compile(r"(?:[^\W\d_]\.){2,}|[^\W_]+(?:[&'’-][^\W_]+)*")
_POSSESSIVE = re.compile(r"['’]s$")
_ASIDE = re.compile(r",(?!\d)|[(:;—]|\s(?:[–-]|who|whose|which|that|where|as|he|she|himself)\b")
_ADVERB = re.compile(r"[a-z]+(?<!mi)(?<!mb)ly")  # but not "family" or "assembly"
_STUDIES = _set("poll report study survey")
_FRAGMENT = re.compile(r"\w|[\d.,]+|[a-z-]*[a-rt-z](?<!people)(?<!police)(?<!research)(?<!data)")
_APPOSITION = re.compile(
    r", (?:(?:an?|the) (?:[\w'’.-]+ ){0,3}?)?[a-z]+(?=[,.]| (?:of|at|for|from|in|to|with|who)\b)"
)
_DESCRIBED = re.compile(
    r"\b[Aa]n? (?:(?:new|recent|separate|[A-Z\d][\w/&-]*) ){0,6}(?:poll|survey|study|report)\b"
    r"|(?<!, )\b(?:[Tt]he|An?|One|Another|His|Her) (?:(?:[A-Z]\w*|senior|former|vice|prime) ){0,3}"
    rf"(?:{'|'.join(sorted(_TITLES))}|man|woman|official|aide|lawyer)\b(?!-|,? [A-Z]| of\b)"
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
    **dict.fromkeys(_set("i we me my our us"), Kind.AUTHOR),
    **dict.fromkeys(_set("he she his her him himself herself"), Kind.PERSONAL),
    **dict.fromkeys(_set("it they its their them"), Kind.IMPERSONAL),
    **dict.fromkeys(_set("who which that whom"), Kind.RELATIVE),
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
        return self.determiner in _DEFINITE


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
        by_position = at == 0 and words[at] in lower_case and not _is_title(words[at])
        return not (by_position or words[at] in _EMPTY or re.match("[dri]-", words[at]))

    def continues(at: int) -> bool:
        gap = text[found[at - 1].end() : found[at].start()]
        if not gap.removeprefix(".").isspace() or _POSSESSIVE.search(found[at - 1][0]):
            return gap == ", " and words[at] in _SUFFIXES
        links = words[at] in _PARTICLES or words[at - 1 : at + 1] == ["secretary", "of"]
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
    suffix = words.pop() if len(words) > 1 and words[-1] in _SUFFIXES else None
    titled = max((at + 1 for at, word in enumerate(words[:-1]) if _is_title(word)), default=0)
    first = titled + 2 * (words[titled] == "of")  # "Secretary of State"
    known = [at for at in range(first, len(words) - 1) if words[at] in _FORENAMES]
    labels = (at + 1 for at in range(first, len(words) - 2) if _is_label(words[at]))
    first = known[0] if known else max(labels, default=first)
    own = tuple(words[first:])
    if not 0 < len(own) < 5 or own[-1] in INSTITUTIONS or (_is_title(own[-1]) and not known):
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
        _GENDERS.get(words[titled - 1] if titled else (role or "").rpartition(" ")[2])
        or (_FORENAMES[own[0]] if known else None)
        or (_GENDERS[pronoun[1]] if pronoun else None)
    )
    title = None if role in _HONORIFICS - {"lady"} else role
    return Mention((start, end), Kind.NAME, own, gender, title, bool(role or gender), suffix)


def _role_beside(text: str, name: Span, before: list[str]) -> str | None:
    """Read "economist Bo Ray", "an economist, Bo Ray," or "Bo Ray, an economist at"."""
    start, end = name
    mark = text[max(0, start - 2) : start].strip()
    is_joined = mark.isalpha() or (mark == "," and text.startswith((",", "."), end))
    apposition = _APPOSITION.match(text, end)
    after = [_plain(word) for word in apposition[0][2:].split()] if apposition else []
    labels = (own for own in (before if is_joined else [], after) if own)
    return next((_role(own) for own in labels if _is_a_person(own[-1])), None)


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
        return Mention(found[0].span(), _PRONOUNS[pronoun], gender=_GENDERS.get(pronoun))
    while words and (words[-1] in _EMPTY or _ADVERB.fullmatch(found[-1][0])):
        del words[-1], found[-1]
    if not words or words[0] in _PREPOSITIONS or _FRAGMENT.fullmatch(text, start, found[-1].end()):
        return Mention(span, Kind.NOBODY)
    start, end = found[0].start(), found[-1].start() + len(_POSSESSIVE.sub("", found[-1][0]))

    # The head of a phrase comes before its first preposition, unless that is part of a title.
    cuts = (
        at
        for at, word in enumerate(words)
        if (at and word in _PREPOSITIONS and words[at - 1] not in ("secretary", "chief"))
        or (at and word.endswith("ed") and words[at - 1] in _STUDIES)
    )
    head = next(cuts, len(words)) - 1
    determiner = words[0] if words[0] in _DETERMINERS else None
    is_single = not {"and", "or", "nor"} & set(words[:head])
    is_person = is_single and bool(determiner) and _is_a_person(words[head])
    for name in names if is_single else ():
        is_head = name.span[0] <= found[head].start() < name.span[1]
        if name.role and name.span[1] == end and found[head][0].istitle():
            is_head |= words[head] in INSTITUTIONS  # "Bank of England Governor Bo Ray"
        lead = text[start : name.span[0]].split()[-1:]
        is_whole = name.is_person or not any(map(_opens_a_longer_name, lead))
        follows = text[end : name.span[0]] == ", " and len(name.words) > 1 and is_person
        if (is_head and is_whole) or (follows and (name.is_person or "spokes" in words[head])):
            return name
    gender = _GENDERS.get(words[head])
    words = ["poll" if word == "survey" else _SHORT_TITLES.get(word, word) for word in words]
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
    return any(word.lower() in _PREPOSITIONS for word in text[max(0, at - 12) : at].split()[-1:])


def _role(words: list[str]) -> str:
    """Return the last word with its ranks: a former or vice president is not "the president"."""
    *before, noun = (_SHORT_TITLES.get(word, word) for word in words)
    return " ".join([*(word for word in before[-4:] if word in _RANKS), noun])


def _plain(word: str) -> str:
    return _POSSESSIVE.sub("", word).lower().replace("’", "'")


def _is_title(word: str) -> bool:
    return word in _TITLES or word in _SHORT_TITLES or word in _HONORIFICS


def _opens_a_longer_name(word: str) -> bool:
    return word.istitle() and word.isalpha() and word.lower() not in _EMPTY


def _is_label(word: str) -> bool:
    return word in INSTITUTIONS or _is_a_person(word)


def _is_a_person(noun: str) -> bool:
    """Tell "aide" or "economist" from "report" or "officials", mostly by the noun's ending."""
    if noun in _EMPTY or noun in _FORENAMES or noun in INSTITUTIONS - {"democrat", "republican"}:
        return False
    return _is_title(noun) or noun in _GENDERS or bool(_PERSON_NOUN.fullmatch(noun))
