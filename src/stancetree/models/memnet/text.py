"""What the memory network reads of an article: the words of its first paragraphs."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby, islice

from stancetree.text.paragraphs import Span
from stancetree.text.sentences import Sentence

PARAGRAPHS = 9
NGRAM = 5

_LONGEST_PARAGRAPH = 1_000  # characters; one FNC-1 paragraph in 200 is longer
_SENTENCES_IN_A_GROUP = 2
_LETTERS = r"[\w\u0300-\u036f]+"
_WORD = re.compile(rf"{_LETTERS}(?:['’]{_LETTERS})*|[?!]")


@dataclass(frozen=True, slots=True)
class Paragraph:
    """One memory: its words, their spans in the article, and the index of each one's sentence."""

    words: tuple[str, ...]
    spans: tuple[Span, ...]
    sentences: tuple[int, ...]


def split_words(text: str) -> tuple[str, ...]:
    """Return the words in lower case. Question and exclamation marks count, as they show stance.

    >>> split_words("It isn’t true, is it?")
    ('it', "isn't", 'true', 'is', 'it', '?')
    """
    return tuple(map(_normalised, _WORD.findall(text)))


def read_paragraphs(text: str, sentences: Iterable[Sentence]) -> list[Paragraph]:
    """Return the first `PARAGRAPHS` paragraphs that have words.

    A text with no breaks, or a paragraph so long that it must have lost some, is cut into groups
    of sentences.
    """
    paragraphs = (_paragraph(text, group) for group in _groups(sentences))
    return list(islice((found for found in paragraphs if found.words), PARAGRAPHS))


def has_words_after(text: str, paragraph: Paragraph) -> bool:
    return _WORD.search(text, paragraph.spans[-1][1]) is not None


def _groups(sentences: Iterable[Sentence]) -> Iterator[list[tuple[int, Sentence]]]:
    by_paragraph = groupby(enumerate(sentences), key=lambda numbered: numbered[1].paragraph)
    paragraphs = [list(members) for _, members in by_paragraph]
    for members in paragraphs:
        length = members[-1][1].end - members[0][1].start
        unbroken = len(paragraphs) == 1 or length > _LONGEST_PARAGRAPH
        size = _SENTENCES_IN_A_GROUP if unbroken else len(members)
        yield from (members[first : first + size] for first in range(0, len(members), size))


def _paragraph(text: str, group: list[tuple[int, Sentence]]) -> Paragraph:
    found = [
        (match, index)
        for index, sentence in group
        for match in _WORD.finditer(text, sentence.start, sentence.end)
    ]
    return Paragraph(
        words=tuple(_normalised(match[0]) for match, _ in found),
        spans=tuple(match.span() for match, _ in found),
        sentences=tuple(index for _, index in found),
    )


def _normalised(word: str) -> str:
    return word.lower().replace("’", "'")
