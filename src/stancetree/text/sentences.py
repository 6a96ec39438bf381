"""Sentences as offsets into the caller's text, which is never altered."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import sentencex

from stancetree.text.paragraphs import Span, split_paragraphs, trim

LONGEST_SENTENCE = 700

# sentencex keeps quoted and bracketed text whole, is quadratic when they are never closed, and
# panics on some unusual spaces, so it reads a copy of the same length with all of these blanked.
_BLANKED = re.compile(
    r"""[\s"“”„‟«»‹›‘‚`()\[\]{}<>「」『』（）*_\x00-\x1f\u200b\ufeff\ud800-\udfff]|(?<!\w)['’]|['’](?!\w)"""
)
_CLOSERS = re.compile(r"""["”»›’')\]}」』）*_]*""")
_LIST_NUMBER = re.compile(r"^(\s*\d{1,2})\.")
_RUN_ON = re.compile(r"(?<=[a-z\d%][.!?])(?=[A-Z][a-z]|[AI] )(?!\S{0,60}[/@])")
_LOWER_CASE_START = re.compile(r"(?<!\.\w)(?<!\.)[.!?] +[a-z]")
_SENTENCE_GOES_ON = re.compile(r"""[,;:]|(?<=["”’')\]])(?:\s+[a-z]+\b|\.)""")
# “Why?” Lee asked. With words of its own to report, "Lee said" starts a new sentence.
_QUESTION_AND_SPEAKER = re.compile(
    r"""[?!]["”’']+\s+(?:[A-Z][\w.'’-]{0,20} ){1,5}"""
    r"(?:asked|asks|said|says|wrote|writes|tweeted|declared|replied|responded|shouted|wondered)"
    r"""(?:\.|(?![^.]{0,80}[:"“])(?:,| (?:at|in|on|of|during|him|her|[A-Z][a-z]+day)\b))"""
)
# The press's abbreviations that sentencex takes for the end of a sentence: titles, a party with
# its state, and a time with its zone or day.
_ABBREVIATION = re.compile(
    r"\b(?:(?:Ms|Sens|Reps|Govs|Atty|Amb|Spc|Ft)\."
    r"|(?<=-)(?:Sen|Rep|Gov|Gen|Lt|Maj|Col|Capt|Sgt)\."
    r"|[DRI]-[A-Z][a-z]{0,4}(?:\.[A-Z][a-z]?)?(?:\.(?=[,)]))?"
    r"|[ap]\.m\.(?= +(?:[ECMP][DS]?T|GMT|Eastern|Central|Pacific|[A-Z][a-z]+day)\b))"
)
# sentencex ignores case, and so takes "me." for Maine and "ill." for Illinois.
_PLAIN_WORD_STOP = re.compile(r"(?<= )(art|con|etc|fed|ill|may|me|miss|no|ore)\.(?= +[A-Z])")
_WORDY = re.compile(r"\w")


@dataclass(frozen=True, slots=True)
class Sentence:
    """A half-open span of code points, and the index of the paragraph that holds it."""

    start: int
    end: int
    paragraph: int


def split_sentences(text: str) -> list[Sentence]:
    """Cut text into sentences that together hold every character but the white space between them.

    A sentence of more than `LONGEST_SENTENCE` characters is cut at clause breaks.

    >>> text = 'Dr. Lee left. "Stay. Please."'
    >>> [text[s.start : s.end] for s in split_sentences(text)]
    ['Dr. Lee left.', '"Stay.', 'Please."']
    """
    sentences = []
    for index, (offset, stop) in enumerate(split_paragraphs(text)):
        paragraph = text[offset:stop]
        for span in pairwise([0, *_inner_boundaries(paragraph), len(paragraph)]):
            for start, end in _bounded(paragraph, *trim(paragraph, *span)):
                sentences.append(Sentence(offset + start, offset + end, index))
    return sentences


def squeeze(text: str) -> str:
    """Put text on one line with single spaces, as the models read it."""
    return " ".join(text.split())


def _inner_boundaries(paragraph: str) -> Iterator[int]:
    plain = _ABBREVIATION.sub(lambda match: match[0].replace(".", "x"), paragraph)
    plain = _LIST_NUMBER.sub(r"\1 ", _BLANKED.sub(" ", plain))
    plain = _PLAIN_WORD_STOP.sub(r"\1!", plain)
    lower_case = _has_no_capitals(plain)
    if lower_case:
        plain = _LOWER_CASE_START.sub(lambda match: match[0].upper(), plain)
    added_spaces = [match.start() + n for n, match in enumerate(_RUN_ON.finditer(plain))]
    spaced = _RUN_ON.sub(" ", plain)

    previous = 0
    for found in sentencex.get_sentence_boundaries("en", spaced)[:-1]:
        end = trim(spaced, found["start_index"], found["end_index"])[1]
        end -= bisect_left(added_spaces, end)
        if _QUESTION_AND_SPEAKER.match(paragraph, end - 1):
            continue
        if closers := _CLOSERS.match(paragraph, end):
            end = closers.end()
        if _SENTENCE_GOES_ON.match(paragraph, end) and not lower_case:
            continue
        # Stray punctuation stays with its neighbour.
        if _WORDY.search(paragraph, previous, end) and _WORDY.search(paragraph, end):
            yield end
            previous = end


def _has_no_capitals(text: str) -> bool:
    """Tell whether the writer starts sentences in lower case, so that case marks no boundary."""
    return (
        text.lstrip()[:1].islower()
        or len(_LOWER_CASE_START.findall(text)) > len(re.findall(r"[.!?] +[A-Z]", text)) + 1
    )


def _bounded(text: str, start: int, end: int) -> Iterator[Span]:
    while end - start > LONGEST_SENTENCE:
        earliest, latest = start + LONGEST_SENTENCE // 3, start + LONGEST_SENTENCE
        breaks = (text.rfind(mark, earliest, latest) for mark in (". ", "; ", ", ", " ", "\n"))
        cut = next((at + 1 for at in breaks if at >= 0), latest)
        yield trim(text, start, cut)
        start = cut
        while text[start].isspace():
            start += 1
    if start < end:
        yield start, end
