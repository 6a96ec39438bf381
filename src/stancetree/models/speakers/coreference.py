"""Mentions gathered into speakers. In doubt they stay apart: a wrong name is worse than none."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from heapq import merge

from stancetree.models.speakers.mentions import DETERMINERS, Kind, Mention, is_title, read_mention
from stancetree.text.paragraphs import Span
from stancetree.text.sentences import Sentence

_CAPITALISED = re.compile(
    r"(?<![\w'’-])(?:(?:[A-Z][a-z]{0,3}\.|[A-Z][\w'’-]*) ){0,6}[A-Z][\w'’-]*[^\W\d_]"
)
_PRONOUN_REACH = 1_200  # characters back to the last mention of whom a pronoun may stand for
_RELATIVE_REACH = 80
_OPENING = (
    30  # a name this near the start of its sentence, and first in it, is taken as the subject
)


@dataclass(eq=False)
class Speaker:
    """`fullest` is the mention that names it best, if any does."""

    fullest: Mention | None = None
    mentions: list[Span] = field(default_factory=list)
    gender: str | None = None
    roles: set[str] = field(default_factory=set)

    def add(self, mention: Mention) -> None:
        self.mentions.append(mention.span)
        self.gender = self.gender or mention.gender
        if mention.role:
            self.roles.add(mention.role)
        if mention.words and (self.fullest is None or _fullness(mention) > _fullness(self.fullest)):
            self.fullest = mention

    @property
    def is_person(self) -> bool:
        return self.fullest is not None and self.fullest.kind is Kind.PERSON


def resolve(
    text: str, own_sentences: Sequence[Sentence], cited: Sequence[Span]
) -> dict[Span, Speaker | None]:
    """Give each cited source its speaker, or None where it is the author.

    `own_sentences` are those in which the author may bring up someone whom "he" then stands for.
    """
    sources = {span: found for span in sorted(set(cited)) if (found := read_mention(text, span))}
    cast = _Cast(text, list(sources.values()))
    subjects = cast.subjects(own_sentences, list(sources))
    speakers: dict[Span, Speaker | None] = {}
    for span, mention, is_cited in merge(
        ((span, mention, True) for span, mention in sources.items()),
        ((mention.span, mention, False) for mention in subjects),
        key=lambda event: event[0],
    ):
        if mention.kind is Kind.AUTHOR:
            speakers[span] = None
            continue
        speaker = cast.identify(mention)
        cast.recent.append((span[1], speaker))
        if is_cited:
            speaker.add(mention)
            speakers[span] = speaker
    return speakers


class _Cast:
    """Everyone met so far, and the full names that the whole article gives."""

    def __init__(self, text: str, sources: list[Mention]) -> None:
        self._text = text
        self.recent: list[tuple[int, Speaker]] = []
        self._people: dict[tuple[str | None, ...], Speaker] = {}
        self._described: dict[tuple[str, ...], Speaker] = {}
        self._by_role: dict[str | None, list[Speaker]] = defaultdict(list)
        self._lower_case = set(re.findall(r"\b[a-z]+\b", text))
        self._names = [
            mention for run in _CAPITALISED.finditer(text) if (mention := self._name_in(run.span()))
        ]
        self._full: dict[str, dict[str, Mention]] = defaultdict(dict)  # by surname, then forename
        people = [m for m in (*self._names, *sources) if m.kind is Kind.PERSON]
        # Shortest first, so that "Ohio Republican Bo Ray" is known to be the same as "Bo Ray".
        for mention in sorted(people, key=lambda own: len(own.words)):
            if len(mention.words) > 1:
                known, forename = self._full[mention.words[-1]], self._forename(mention)
                if forename not in known or (mention.role and not known[forename].role):
                    known[forename] = mention
        self._surnames = {mention.words[-1] for mention in people if len(mention.words) > 1}

    def subjects(self, sentences: Sequence[Sentence], cited: list[Span]) -> Iterator[Mention]:
        """Yield the people who open a sentence, or come just before "who", and are not cited."""
        starts = [mention.span[0] for mention in self._names]
        opening = {
            at
            for sentence in sentences
            if (at := bisect_left(starts, sentence.start)) < len(starts)
            and starts[at] < min(sentence.end, sentence.start + _OPENING)
            and self._text[sentence.start : starts[at]].rstrip()[-1:] in ("", ",", "—", "t", "d")
        }
        for index, mention in enumerate(self._names):
            start, end = mention.span
            after = bisect_left(cited, (end, 0))
            if (after and cited[after - 1][1] > start) or mention.words[-1] not in self._surnames:
                continue
            if index in opening or re.match(r",? who\b", self._text[end : end + 6]):
                yield mention

    def identify(self, mention: Mention) -> Speaker:
        if mention.kind is Kind.PERSON:
            return self._person(mention)
        if mention.kind is Kind.OTHER:
            return self._description(mention)
        return self._antecedent(mention) or Speaker()

    def _name_in(self, run: Span) -> Mention | None:
        """Read capitalised words as a name, less a first one that has its capital by position."""
        start, end = run
        first = self._text[start:end].split()[0]
        word = first.lower().rstrip(".")
        if word == "the" or self._text[max(0, start - 4) : start] == "the ":
            return None
        if word in self._lower_case and not is_title(word) and " " in self._text[start:end]:
            start += len(first) + 1
        mention = read_mention(self._text, (start, end))
        return mention if mention and mention.kind is Kind.PERSON else None

    def _forename(self, mention: Mention) -> str:
        *others, surname = mention.words
        known = (word for word in others if word in self._full[surname])
        return next(known, next((word for word in reversed(others) if len(word) > 1), others[0]))

    def _person(self, mention: Mention) -> Speaker:
        surname = mention.words[-1]
        bearers = self._full[surname]
        if len(mention.words) > 1:
            fitting = [self._forename(mention)]
        else:
            fitting = [name for name, full in bearers.items() if _may_be(mention, full)]
        if len(fitting) != 1:
            key = (surname, None, mention.gender if fitting else None)
            return self._people.setdefault(key, Speaker())
        if (surname, fitting[0]) not in self._people:
            speaker = self._people[surname, fitting[0]] = Speaker()
            speaker.add(bearers[fitting[0]])
            self._by_role[bearers[fitting[0]].role].append(speaker)
        return self._people[surname, fitting[0]]

    def _description(self, mention: Mention) -> Speaker:
        is_definite = mention.determiner in DETERMINERS
        if mention.words in self._described and mention.determiner != "another":
            return self._described[mention.words]
        fitting = self._by_role[mention.role] if is_definite else []
        people = [speaker for speaker in fitting if speaker.is_person]
        if len(people) == 1 == len(fitting) and len(mention.words) <= 2:
            return people[0]
        if fitting and not people and len(mention.words) == 1:  # "the poll", after "a new poll"
            return fitting[-1]
        speaker = self._described[mention.words] = Speaker()
        self._by_role[mention.role].append(speaker)
        return speaker

    def _antecedent(self, mention: Mention) -> Speaker | None:
        reach = _RELATIVE_REACH if mention.kind is Kind.RELATIVE else _PRONOUN_REACH
        for end, speaker in reversed(self.recent):
            if mention.span[0] - end > reach:
                break
            if mention.kind is Kind.RELATIVE:
                return speaker if "." not in self._text[end : mention.span[0]][-3:] else None
            if mention.kind is Kind.IMPERSONAL:
                return None if speaker.is_person or speaker.gender else speaker
            if speaker.gender not in (None, mention.gender):
                continue
            if speaker.is_person or speaker.gender or _is_a_person_described(speaker):
                return speaker
        return None


def _may_be(short: Mention, full: Mention) -> bool:
    pairs = ((short.role, full.role), (short.gender, full.gender))
    return all(one is None or other is None or one == other for one, other in pairs)


def _is_a_person_described(speaker: Speaker) -> bool:
    """Tell "an aide" or "the economist" from "the report" or "officials", by the noun's ending."""
    return any(
        re.search(r"(er|or|ist|ant|ent|man|ial|ian|aide|ate|source)$", r) for r in speaker.roles
    )


def _fullness(mention: Mention) -> tuple[bool, bool, int]:
    is_person = mention.kind is Kind.PERSON
    return is_person, is_person and len(mention.words) > 1, mention.span[1] - mention.span[0]
