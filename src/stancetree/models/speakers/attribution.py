"""Whose words each sentence is: the tagger's answers, typography and coreference put together."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from stancetree.models.speakers.cast import Speaker
from stancetree.models.speakers.coreference import resolve
from stancetree.models.speakers.mentions import (
    find_names,
    follows_preposition,
    is_beside_speech_verb,
)
from stancetree.models.speakers.tagger import Tags
from stancetree.text.paragraphs import Span
from stancetree.text.quotations import (
    embedded_posts,
    is_within,
    marked_lines,
    merged,
    quotations,
    transcript_turns,
)
from stancetree.text.sentences import Sentence, squeeze

SOMEONE_ELSES_ABOVE = 0.5
_LOOK_BACK = 8  # sentences


@dataclass(frozen=True, slots=True)
class Cited:
    """Someone whom an article cites. `name` is None if it never says who."""

    name: str | None
    mentions: list[Span]


@dataclass(frozen=True)
class Attribution:
    """For each sentence, the chance that it is someone else's, and if so, whose in `cited`."""

    chances: list[float]
    speakers: list[int | None]
    cited: list[Cited]


def attribute(
    text: str, sentences: Sequence[Sentence], tags: Tags, block_quotations: Sequence[Span] = ()
) -> Attribution:
    paragraphs = [
        (own[0].start, own[-1].end)
        for own in (list(group) for _, group in groupby(sentences, lambda own: own.paragraph))
    ]
    marked = quotations(text, paragraphs)
    blocks = merged(text, [*block_quotations, *marked_lines(text)], across_space=True)
    signed = [*transcript_turns(text, paragraphs), *embedded_posts(text)]
    quoted = merged(text, [*marked, *blocks, *(span for span, _ in signed)], across_space=False)

    draft = _Draft(text, sentences, tags, quoted)
    draft.drop_far_sources(quoted)
    for span in marked:
        draft.unite_quotation(span)
    for span in blocks:
        draft.assign(draft.within(span), draft.introduction(span))
    for span, name in signed:
        draft.assign(draft.within(span), name)
    chances = draft.chances
    cited = [*draft.cited, *filter(None, draft.sources)]
    # A statement pasted whole, in its quotation marks, is its speaker's own article.
    if not cited and all(chance > SOMEONE_ELSES_ABOVE for chance in chances):
        chances = [0.0] * len(chances)

    by_source = resolve(text, sentences, cited, quoted)
    owners: list[Speaker | None] = []
    first_seen: dict[Speaker, int] = {}
    for index, source in enumerate(draft.sources):
        owner = None
        if chances[index] > SOMEONE_ELSES_ABOVE and source:
            owner = by_source[source]
            chances[index] *= owner is not None  # "I think" is the author
        elif chances[index] > SOMEONE_ELSES_ABOVE:
            last = owners[-1] if owners else None
            owner = last if last and not last.cited else Speaker()
        if owner:
            first_seen.setdefault(owner, sentences[index].start)
        owners.append(owner)
    # The tagger marks many words that name nobody. One who owns no sentence must plainly speak.
    for source, speaker in by_source.items():
        if speaker and speaker.fullest and is_beside_speech_verb(text, source):
            first_seen.setdefault(speaker, source[0])

    voices = {speaker: _cited(text, speaker) for speaker in first_seen}
    order = sorted(voices, key=lambda own: (voices[own].mentions or [(first_seen[own], 0)])[0])
    places = {speaker: place for place, speaker in enumerate(order)}
    return Attribution(
        chances,
        [None if owner is None else places[owner] for owner in owners],
        [voices[speaker] for speaker in order],
    )


class _Draft:
    """The tagger's answers while typography corrects them. A source inside a quotation is none."""

    def __init__(
        self, text: str, sentences: Sequence[Sentence], tags: Tags, quoted: list[Span]
    ) -> None:
        self._text, self._sentences = text, sentences
        self._ends = [sentence.end for sentence in sentences]
        self.chances = list(tags.attributed)
        self.cited = sorted(span for span in tags.cited if not is_within(span, quoted))
        self.sources = [
            self._cited_in(index) if span and is_within(span, quoted) else span
            for index, span in enumerate(tags.sources)
        ]

    def within(self, span: Span) -> range:
        """Return the sentences that overlap a span."""
        stop = bisect_left(self._sentences, span[1], key=lambda sentence: sentence.start)
        return range(bisect_right(self._ends, span[0]), stop)

    def assign(self, indices: Sequence[int], source: Span | None) -> None:
        for index in indices:
            self.chances[index], self.sources[index] = 1.0, source

    def drop_far_sources(self, quoted: list[Span]) -> None:
        """Only a quotation, or what a colon announces, has its source in a paragraph above."""
        for index, (sentence, source) in enumerate(zip(self._sentences, self.sources, strict=True)):
            there = self._sentences[self.within(source).start] if source else sentence
            is_quoted = is_within((sentence.start, sentence.end), quoted)
            carries = there.start < sentence.start and (
                is_quoted or self._text[there.end - 1] == ":"
            )
            if there.paragraph != sentence.paragraph and not carries:
                self.sources[index] = self._cited_in(index)

    def unite_quotation(self, span: Span) -> None:
        """Give all of a quotation to the source beside it, or else to one that leads up to it."""
        members = self.within(span)
        if all(self.chances[index] <= SOMEONE_ELSES_ABOVE for index in members):
            return
        beside = {index: self._own_source(index) for index in members}
        pointed_at = (self.sources[index] for index in members if self._is_unbroken(index))
        found = (*beside.values(), self._before_colon(members[0]), *pointed_at)
        self.assign([at for at in members if not beside[at]], next(filter(None, found), None))

    def introduction(self, block: Span) -> Span | None:
        first = self.within(block).start
        return self._before_colon(first) or (self._own_source(first - 1) if first else None)

    def _before_colon(self, index: int) -> Span | None:
        """If a colon ends the sentence before, return its source, or the one person in it."""
        if not index or self._text[self._ends[index - 1] - 1] != ":":
            return None
        before = self._sentences[index - 1]
        people = [
            name.span
            for name in find_names(self._text, (before.start, before.end), set())
            if name.is_person and not self._text.startswith(("'", "’"), name.span[1])
        ]
        is_sure = len(people) == 1 and not follows_preposition(self._text, people[0][0])
        return self._own_source(index - 1) or (people[0] if is_sure else None)

    def _is_unbroken(self, index: int) -> bool:
        """Tell whether the author brings up nobody between a sentence and its source."""
        source = self.sources[index]
        at = bisect_right(self._ends, source[0]) if source else index
        between = range(min(at, index) + 1, max(at, index))[-_LOOK_BACK:]
        own = (self._sentences[i] for i in between if self.chances[i] <= SOMEONE_ELSES_ABOVE)
        names = (name for s in own for name in find_names(self._text, (s.start, s.end), set()))
        return not any(name.is_person and len(name.words) > 1 for name in names)

    def _own_source(self, index: int) -> Span | None:
        source, sentence = self.sources[index], self._sentences[index]
        is_own = source and sentence.start <= source[0] < sentence.end
        return source if is_own else self._cited_in(index)

    def _cited_in(self, index: int) -> Span | None:
        at = bisect_left(self.cited, (self._sentences[index].start, 0))
        return next((own for own in self.cited[at : at + 1] if own[0] < self._ends[index]), None)


def _cited(text: str, speaker: Speaker) -> Cited:
    if not speaker.fullest:
        return Cited(None, sorted(set(speaker.cited)))
    fullest = speaker.fullest.span
    return Cited(squeeze(text[slice(*fullest)]), sorted({fullest, *speaker.cited}))
