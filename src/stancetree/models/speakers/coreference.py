"""Mentions gathered into speakers. In doubt they stay apart: a wrong name is worse than none."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence

from stancetree.models.speakers.cast import Cast, Seen, Speaker
from stancetree.models.speakers.mentions import (
    Mention,
    find_descriptions,
    find_names,
    follows_preposition,
    is_beside_speech_verb,
    read_source,
)
from stancetree.text.paragraphs import Span, is_finished
from stancetree.text.quotations import is_within
from stancetree.text.sentences import Sentence


def resolve(
    text: str, sentences: Sequence[Sentence], cited: Sequence[Span], quoted: Sequence[Span]
) -> dict[Span, Speaker | None]:
    """Give each cited source its speaker, or None where it is the author.

    `quoted` are sorted spans of other people's words. Nobody in them is the author's "he".
    """
    capitalised = {word.lower() for word in re.findall(r"(?<=[a-z,] )[A-Z][a-z]+", text)}
    lower_case = set(re.findall(r"\b[a-z]+\b", text)) - capitalised
    starts = [sentence.start for sentence in sentences]
    sources = defaultdict(list)
    for span in sorted(set(cited)):
        sources[max(0, bisect_right(starts, span[0]) - 1)].append(span)
    # Capitals tell nothing in title case, so headlines are read last, when the names are known.
    headlines = {i for i, own in enumerate(sentences) if _in_title_case(text[own.start : own.end])}
    cast, speakers = Cast(text), {}
    for index in sorted(range(len(sentences)), key=headlines.__contains__):
        start, end, own = sentences[index].start, sentences[index].end, sources[index]
        if index in headlines:
            cast.recent.clear()
        # A post's signature that repeats an earlier one is in none of the sentences.
        beyond = [span for span in own if span[0] >= end]
        searched = own if index in headlines else [(start, end), *beyond]
        names = [name for span in searched for name in find_names(text, span, lower_case)]
        # In "Ray said that Voss hopes", a later "he" is Ray.
        leading = [span for span in own if is_beside_speech_verb(text, span)] or own
        is_prose, has_subject = is_finished(text[start:end]), False  # and not a caption
        for source, mention in _mentions(text, (start, end), own, names):
            speaker = cast.identify(mention, index)
            if source:
                speakers[source] = speaker
            if speaker and source:
                speaker.cited.append(mention.span)
            is_credit = text.startswith(("/", " /", ")"), mention.span[1])
            is_spoken_of = is_prose and not is_within(mention.span, quoted)
            if speaker and not is_credit and (source or is_spoken_of):
                is_subject = not has_subject and _is_subject(text[start : mention.span[0]], mention)
                has_subject |= speaker.is_person and (is_subject or source in leading)
                cast.recent.append(Seen(mention, speaker, index, source in leading, is_subject))
    return speakers


def _mentions(
    text: str, sentence: Span, sources: list[Span], names: list[Mention]
) -> list[tuple[Span | None, Mention]]:
    """List a sentence's sources and whoever else it brings up, in order."""
    read = {span: read_source(text, span, names) for span in sources}
    described = find_descriptions(text, sentence)
    others = [
        *(name for name in names if name not in read.values()),
        *(own for own in described if not is_within((own.span[1] - 1, 0), sources)),
    ]
    return sorted([*read.items(), *((None, own) for own in others)], key=lambda own: own[1].span)


def _is_subject(before: str, mention: Mention) -> bool:
    """Tell whether only an opening aside and a label, as in "CNN media critic", come before."""
    words = before.rpartition(",")[2].split()
    label = words[:-2] if mention.role else words
    is_labelled = len(words) < 2 or all(word[0].isupper() for word in label)
    return is_labelled and not follows_preposition(before, len(before))


def _in_title_case(sentence: str) -> bool:
    words = [word for word in re.findall(r"[^\W\d_]+", sentence) if len(word) > 3]
    return len(words) > 3 and all(word[0].isupper() for word in words)
