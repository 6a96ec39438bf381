"""EDUs that the caller has already cut, placed in a text and grouped into sentences."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from stancetree.discourse.document import Edu
from stancetree.text.paragraphs import Span
from stancetree.text.sentences import LONGEST_SENTENCE, Sentence, split_sentences, squeeze

_BLANK_LINE = re.compile(r"\n\s*\n")


def join_edus(lines: Iterable[str]) -> tuple[str, list[Span]]:
    """Return running text and each unit's span in it. A blank unit marks a paragraph break.

    >>> join_edus(["If it rains,", "we stay.", "", "Good."])
    ('If it rains, we stay.\\n\\nGood.', [(0, 12), (13, 21), (23, 28)])
    """
    pieces: list[str] = []
    spans: list[Span] = []
    gap = ""
    for unit in map(squeeze, lines):
        if unit:
            start = spans[-1][1] + len(gap) if spans else 0
            spans.append((start, start + len(unit)))
            pieces += [gap, unit]
            gap = " "
        elif spans:
            gap = "\n\n"
    return "".join(pieces), spans


def group_edus(text: str, spans: Sequence[Span]) -> tuple[list[Sentence], list[Edu]]:
    """Find the sentences that given EDUs make up. No sentence ends inside an EDU."""
    sentence_starts = {sentence.start for sentence in split_sentences(text)}
    sentences: list[Sentence] = []
    edus: list[Edu] = []
    for start, end in spans:
        if not sentences:
            sentences.append(Sentence(start, end, 0))
        elif _BLANK_LINE.search(text, edus[-1].end, start):
            sentences.append(Sentence(start, end, sentences[-1].paragraph + 1))
        elif start in sentence_starts or start - sentences[-1].start > LONGEST_SENTENCE:
            sentences.append(Sentence(start, end, sentences[-1].paragraph))
        else:
            sentences[-1] = replace(sentences[-1], end=end)
        edus.append(Edu(start, end, len(sentences) - 1))
    return sentences, edus
