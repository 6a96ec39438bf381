"""Everyone whom an article has brought up so far, and which of them a new mention stands for."""

import re
from collections import defaultdict, deque
from dataclasses import dataclass, field
from typing import NamedTuple

from stancetree.models.speakers.lexicon import INSTITUTIONS, is_a_person, word_set
from stancetree.models.speakers.mentions import (
    Kind,
    Mention,
    is_beside_speech_verb,
    read_source,
)
from stancetree.text.paragraphs import Span

_PRONOUN_REACH = 1_200  # characters back to the last mention of whom a pronoun may stand for
_NEAR = 400
_CROWD = 12  # with more bearers of one surname or role, nobody is known by it alone
_LONG_NAME = re.compile(r"\b[A-Z][a-z]+(?: (?:(?:of|for|on|and) (?:the )?)?[A-Z][a-z]+){1,7}")
_KIN = {"son", "daughter", "wife", "husband", "brother", "sister", "father", "mother", "lady"}
# Few are called by two of these, so "President Ray" is not "his son Bo Ray".
_EXCLUSIVE = _KIN | {"president", "governor", "senator", "representative", "mayor", "judge"}
# Other roles, as in "the inspector general", too often bring in someone new.
_EPITHETS = word_set("democrat republican senator governor representative")
_COMPANY_WORDS = word_set("inc corp co ltd group research center capital management")


@dataclass(eq=False)
class Speaker:
    """`fullest` is the mention that names it best, if any does, and `cited` has its sources."""

    fullest: Mention | None = None
    cited: list[Span] = field(default_factory=list)
    gender: str | None = None
    roles: set[str] = field(default_factory=set)
    is_person: bool = False
    short_uses: int = 0  # how often the body of the article has called it by surname alone
    last_named: int = 0

    def learn(self, mention: Mention) -> None:
        self.gender = self.gender or mention.gender
        self.is_person |= mention.is_person
        if self.has_name and self.is_person and mention.kind is not Kind.NAME:
            return
        if mention.words and (not self.fullest or _fullness(mention) > _fullness(self.fullest)):
            self.fullest = mention

    @property
    def words(self) -> tuple[str, ...]:
        return self.fullest.words if self.fullest else ()

    @property
    def has_name(self) -> bool:
        return self.fullest is not None and self.fullest.kind is Kind.NAME


class Seen(NamedTuple):
    mention: Mention
    speaker: Speaker
    sentence: int
    is_cited: bool
    is_subject: bool


class Cast:
    """Everyone met so far."""

    def __init__(self, text: str) -> None:
        self._text = text
        self.recent: deque[Seen] = deque(maxlen=60)
        self._by_surname: dict[str, list[Speaker]] = defaultdict(list)
        self._by_role: dict[str, list[Speaker]] = defaultdict(list)
        self._by_words: dict[tuple[str, ...], Speaker] = {}
        self._in_doubt: dict[tuple[str, ...], Speaker] = defaultdict(Speaker)
        self._long_names: dict[str, dict[tuple[str, ...], Mention]] = defaultdict(dict)
        for found in _LONG_NAME.finditer(text):
            mention = read_source(text, found.span(), [])
            if INSTITUTIONS.intersection(word.removesuffix("s") for word in mention.words):
                for short in _short_names(mention.words):
                    self._long_names[short].setdefault(mention.words, mention)

    def identify(self, mention: Mention, sentence: int) -> Speaker | None:
        if mention.kind is Kind.AUTHOR:
            return None
        if mention.kind is Kind.NAME:
            speaker = self._institution(mention) or self._named(mention, sentence)
        elif mention.kind is Kind.DESCRIPTION:
            speaker = self._institution(mention) or self._described(mention, sentence)
        elif mention.kind is Kind.PERSONAL:
            speaker = self._he_or_she(mention, sentence) or Speaker(is_person=True)
        else:
            speaker = self._it_or_who(mention, sentence) or Speaker()
        speaker.learn(mention)
        if mention.role and mention.role not in speaker.roles:
            speaker.roles.add(mention.role)
            self._by_role[mention.role].append(speaker)
        return speaker

    def _institution(self, mention: Mention) -> Speaker | None:
        """Know "CBO" or "Pew" for the one long name in the article that it can stand for."""
        short = " ".join(mention.words)
        if mention.is_person or any(own.is_person for own in self._by_surname[short][:_CROWD]):
            return None
        long_names = self._long_names[short]
        if len(long_names) != 1 or self._text[slice(*mention.span)].split()[-1].islower():
            return None
        (long_name,) = long_names.values()
        speaker = self._by_words.setdefault(long_name.words, Speaker())
        speaker.learn(long_name)
        return speaker

    def _named(self, mention: Mention, sentence: int) -> Speaker:
        bearers = self._by_surname[mention.words[-1]]
        fitting = [own for own in bearers[:_CROWD] if _may_be(mention, own)]
        is_short = len(mention.words) == 1
        if is_short and len(fitting) > 1:
            fitting = _known_by_surname(mention, fitting)
        elif not is_short:
            in_full = [own for own in fitting if len(own.words) > 1]
            fitting = in_full or [own for own in fitting if self._is_introduced_by(mention, own)]
        if len(fitting) == 1 and len(bearers) <= _CROWD:
            speaker = fitting[0]
        elif fitting or len(bearers) > _CROWD:
            # "Mr. Lee" is not "Mrs. Lee", but "Lee" is one voice whatever pronoun follows it.
            speaker = self._in_doubt[tuple(_lower_words(self._text[slice(*mention.span)]))]
            speaker.is_person |= any(own.is_person for own in fitting)
        else:
            speaker = Speaker()
            if not mention.is_person:
                speaker = self._by_words.setdefault(mention.words, speaker)
            bearers += [] if speaker in bearers else [speaker]
        speaker.short_uses += (is_short and sentence > 0) * (3 if mention.role else 1)
        speaker.last_named = mention.span[0]
        return speaker

    def _is_introduced_by(self, full: Mention, speaker: Speaker) -> bool:
        """A full name that comes long after the surname was in use may be a relative's."""
        if speaker.short_uses < (1 if full.role in _KIN else 3) or full.role in speaker.roles:
            return True
        if speaker.fullest and full.span < speaker.fullest.span:  # a headline, which is read last
            return full.role not in _KIN
        signs_a_post = self._text.startswith(" (@", full.span[1])
        return signs_a_post and self._last_cited() is speaker

    def _described(self, mention: Mention, sentence: int) -> Speaker:
        if mention.is_definite and mention.role:
            bearers = self._by_role[mention.role]
            fitting = [own for own in bearers[-_CROWD:] if self._is_called(own, mention)]
            fitting = [own for own in fitting if own is self._last_cited()] or fitting
            if len(fitting) == 1:
                return fitting[0]
            if not fitting and (named := self._known_by_epithet(mention, sentence)):
                return named
            if (
                fitting and not mention.is_person and mention.role[-1] != "s"
            ):  # "the poll", after two polls
                return Speaker()
        if mention.determiner in ("a", "an", "one", "another", "his", "her", "their", "its"):
            return Speaker()
        return self._by_words.setdefault(mention.words, Speaker())

    def _known_by_epithet(self, epithet: Mention, sentence: int) -> Speaker | None:
        """Take "the Ohio senator" for whom the sentence before is about, if nobody else is near."""
        if epithet.role not in _EPITHETS or len(epithet.words) < 2:
            return None
        people = (own for own in self.recent if own.speaker.is_person)
        near = [own for own in people if own.sentence >= sentence - 1]
        before = (own for own in near if own.sentence < sentence)
        speaker = next((own.speaker for own in before if own.is_cited or own.is_subject), None)
        if not speaker or not speaker.has_name or any(own.speaker is not speaker for own in near):
            return None
        offices = (speaker.roles | {epithet.role}) & _EXCLUSIVE
        return speaker if len(offices) < 2 and _agree(epithet.gender, speaker.gender) else None

    def _is_called(self, speaker: Speaker, mention: Mention) -> bool:
        """Tell whether "the Ohio governor" adds nothing to what is known of one with that role."""
        if not speaker.fullest or not _agree(mention.gender, speaker.gender):
            return False
        start, end = speaker.fullest.span
        added = set(mention.words) - set(_lower_words(mention.role or ""))
        if not speaker.has_name:  # "a report on the CBO" is not "the CBO's report"
            last = _lower_words(mention.role or "")[-1]
            cut = speaker.words.index(last) if last in speaker.words else 0
            return added <= set(speaker.words[:cut]) or mention.words == speaker.words
        if mention.role == "president" and not added and self._last_cited() is not speaker:
            return bool(re.match(r"(U\.?S\.? )?President ", self._text[start:end]))
        known = _lower_words(self._text[max(0, start - 20) : end + 30])
        return mention.is_person and added <= set(known)

    def _last_cited(self) -> Speaker | None:
        return next((seen.speaker for seen in reversed(self.recent) if seen.is_cited), None)

    def _he_or_she(self, pronoun: Mention, sentence: int) -> Speaker | None:
        """Return the last person cited or spoken of, unless another who fits was named since."""
        rivals: list[Seen] = []
        for seen in reversed(self.recent):
            speaker = seen.speaker
            if pronoun.span[0] - seen.mention.span[1] > _PRONOUN_REACH:
                break
            if not _agree(pronoun.gender, speaker.gender):
                continue
            is_a_name = speaker.has_name and len(speaker.words) > 1
            speaks = seen.is_cited and is_beside_speech_verb(self._text, seen.mention.span)
            if speaker.is_person or (is_a_name and (speaks or speaker.short_uses)):
                if seen.is_cited or seen.is_subject:
                    own_words = seen.sentence if seen.is_cited else None
                    others = {own.speaker for own in rivals if own.sentence != own_words}
                    return None if others - {speaker} else speaker
                # In "Asked about Ray, he said", it is not Ray. In "For Ray's part, he", it is.
                if seen.sentence != sentence or self._text[seen.mention.span[1]] in "'’":
                    rivals.append(seen)
            elif speaker.has_name and (
                speaks or (seen.is_subject and (is_a_name or seen.is_cited))
            ):
                rivals.append(seen)  # perhaps a person
        people = {seen.speaker for seen in rivals}
        return people.pop() if len(people) == 1 and rivals[0].speaker.gender else None

    def _it_or_who(self, pronoun: Mention, sentence: int) -> Speaker | None:
        if pronoun.kind is Kind.RELATIVE and self.recent:
            last = self.recent[-1]
            between = self._text[last.mention.span[1] : pronoun.span[0]]
            is_next = re.fullmatch(r"(?: \([^()]{1,20}\))?(?:,[^,]{1,60})?,? ", between)
            is_who = self._text[slice(*pronoun.span)].startswith("who")
            return last.speaker if is_next and is_who >= last.speaker.is_person else None
        salient = (seen for seen in reversed(self.recent) if seen.is_cited or seen.is_subject)
        seen = next(salient, None)
        if pronoun.kind is Kind.NOBODY or not seen or seen.speaker.is_person:
            return None
        role = seen.speaker.fullest.role if seen.speaker.fullest else None
        is_plural = self._text[pronoun.span[0]] in "Tt"
        if _is_a_group(seen.speaker):
            agrees = is_plural
        elif seen.speaker.has_name:  # of two words, it may well be a person's
            speaks = is_beside_speech_verb(self._text, pronoun.span)
            agrees = len(seen.speaker.words) == 1 and speaks and not is_plural
        else:
            agrees = not role or role.endswith("s") == is_plural or role in INSTITUTIONS
        return seen.speaker if agrees and seen.is_cited and sentence - seen.sentence <= 2 else None


def _is_a_group(speaker: Speaker) -> bool:
    """A plural such as "Critics" passes for a name when it opens a sentence."""
    words = speaker.words
    return len(words) == 1 and words[0].endswith("s") and is_a_person(words[0][:-1])


def _may_be(name: Mention, speaker: Speaker) -> bool:
    known = speaker.fullest
    if not known or not _agree(name.gender, speaker.gender):
        return False
    if len(name.words) == 1 or len(known.words) == 1:
        is_new_role = name.role in _EXCLUSIVE and name.role not in speaker.roles
        if is_new_role and (known.suffix or speaker.roles & _EXCLUSIVE):
            return False
        return name.suffix in (None, known.suffix) or (len(name.words) > 1 and not known.suffix)
    same_middle = _agree(name.words[1:-1] or None, known.words[1:-1] or None)
    return name.words[0] == known.words[0] and same_middle and name.suffix == known.suffix


def _known_by_surname(name: Mention, bearers: list[Speaker]) -> list[Speaker]:
    """Of several who share a surname, keep the one with this title, or who has gone by it."""
    if titled := [own for own in bearers if name.role in own.roles]:
        return titled
    at = name.span[0]
    # "Team Ray" passes for a name. Unless shown to be a person's, it is a rival only nearby.
    shown = [own for own in bearers if own.is_person or own.cited or at - own.last_named < _NEAR]
    if len(shown) == 1 and (shown[0].is_person or shown[0].cited):
        return shown
    active = [own for own in bearers if own.short_uses or own.cited or at - own.last_named < _NEAR]
    return active if len(active) == 1 and active[0].short_uses else bearers


def _short_names(words: tuple[str, ...]) -> set[str]:
    major = [word for word in words if word not in ("of", "for", "on", "and", "the")]
    initials = {"".join(word[0] for word in own) for own in (words, major, major[:3])}
    core = list(words)
    while core and core[-1] in _COMPANY_WORDS:
        core.pop()
    papers = {"times", "post", "journal"}.intersection(words[-1:])
    return {own for own in initials if len(own) > 2} | papers | {" ".join(core), " ".join(words)}


def _lower_words(phrase: str) -> list[str]:
    return re.findall(r"[\w.]*\w", phrase.lower())


def _agree(one: object, other: object) -> bool:
    return one is None or other is None or one == other


def _fullness(mention: Mention) -> tuple[int, bool, int]:
    """Rank by the number of words, which for a person are their own names, and then by title."""
    length = mention.span[1] - mention.span[0] if mention.kind is Kind.NAME else 0
    return len(mention.words), bool(mention.role), length
