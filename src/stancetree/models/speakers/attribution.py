"""Whose words each sentence is: the tagger's answers, typography and coreference put together."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

from stancetree.models.speakers.coreference import Speaker, resolve
from stancetree.models.speakers.tagger import Tags
from stancetree.text.paragraphs import Span
from stancetree.text.quotations import embedded_posts, marked_lines
from stancetree.text.sentences import Sentence, squeeze

SOMEONE_ELSES_ABOVE = 0.5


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
    chances, sources, cited = list(tags.attributed), list(tags.sources), list(tags.cited)
    ends = [sentence.end for sentence in sentences]
    blocks = [(block, None) for block in (*block_quotations, *marked_lines(text))]
    for (start, end), signature in (*blocks, *embedded_posts(text)):
        cited += [signature] if signature else []
        for index in range(bisect_right(ends, start), len(ends)):
            if sentences[index].start >= end:
                break
            chances[index], sources[index] = 1.0, signature or sources[index]
    # A statement pasted whole, in its quotation marks, is its speaker's own article.
    if not cited and min(chances) > SOMEONE_ELSES_ABOVE:
        chances = [0.0] * len(chances)

    by_source = resolve(text, sentences, cited)
    first_seen: dict[Speaker, int] = {}
    for span, speaker in by_source.items():
        if speaker:
            first_seen.setdefault(speaker, min(span, *speaker.mentions)[0])
    owners: list[Speaker | None] = []
    for index, source in enumerate(sources):
        owner = None
        if chances[index] > SOMEONE_ELSES_ABOVE:
            if source in by_source:
                owner = by_source[source]
                chances[index] *= owner is not None  # "I think" is the author
            else:
                last = owners[-1] if owners else None
                owner = last if last and not last.mentions else Speaker()
                first_seen.setdefault(owner, sentences[index].start)
        owners.append(owner)

    places = {
        own: place for place, own in enumerate(sorted(first_seen, key=first_seen.__getitem__))
    }
    return Attribution(
        chances,
        [None if owner is None else places[owner] for owner in owners],
        [_cited(text, speaker) for speaker in places],
    )


def _cited(text: str, speaker: Speaker) -> Cited:
    name = squeeze(text[slice(*speaker.fullest.span)]) if speaker.fullest else None
    return Cited(name, sorted(set(speaker.mentions)))
