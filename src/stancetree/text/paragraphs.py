"""Paragraphs as offsets, in text that may be hard-wrapped, listed or headed."""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise

Span = tuple[int, int]

_LINE = re.compile(r"[^\n\r\x0b\x0c\x85\u2028\u2029]+")
_ONE_LINE_BREAK = re.compile(r"[^\S\n\r]*(?:\r\n|[\n\r\x0b\x85\u2028])[^\S\n\r\u2029]*")
_LIST_OR_HEADING = re.compile(r"(?:#{1,6}|[-*+]|\(?\d{1,2}[.)]|\(?[a-z]\))\s|[•·◦▪‣]")
_RULE = re.compile(r"[-=_*]{3,}")
_FINISHED = re.compile(r"[.!?…:][\"'”’»)\]]*$")
# Scraped text often keeps nothing of a paragraph break but a run of spaces.
_WIDE_GAP = re.compile(r"(?<=\S)[ \t\xa0]{3,}(?=\S)")

_WRAP_WIDTHS = range(38, 133)
_FULL_LINE = 0.8
_SHORTEST_COPY = 40


def split_paragraphs(text: str) -> list[Span]:
    """Return each paragraph's half-open span. A heading or a list item is a paragraph.

    >>> split_paragraphs("Title\\n\\nOne line wrapped\\nonto another.")
    [(0, 5), (7, 37)]
    """
    return [
        paragraph
        for copy in _copies(text)
        for block in _blocks(text, copy)
        for joined in _join_wrapped(text, block)
        for paragraph in _cut_at_wide_gaps(text, joined)
    ]


def trim(text: str, start: int, end: int) -> Span:
    """Shrink a span until it neither starts nor ends with white space."""
    piece = text[start:end]
    start += len(piece) - len(piece.lstrip())
    return start, start + len(piece.strip())


def is_finished(text: str) -> bool:
    """Tell whether text ends as a sentence does."""
    return bool(_FINISHED.search(text[-8:]))


def _copies(text: str) -> list[Span]:
    """Find the seams in a text that was pasted several times, which nothing else may mark."""
    start, end = trim(text, 0, len(text))
    again = text.find(text[start : start + _SHORTEST_COPY], start + _SHORTEST_COPY)
    copy = text[start:again].rstrip() if again > 0 else ""
    if not copy or any(map(str.strip, gaps := text.split(copy))):
        return [(start, end)]
    ends = accumulate(len(gap) + len(copy) for gap in gaps[:-1])
    return [(stop - len(copy), stop) for stop in ends]


def _blocks(text: str, span: Span) -> Iterator[list[Span]]:
    """Yield runs of lines with no blank line between them."""
    block: list[Span] = []
    for match in _LINE.finditer(text, *span):
        start, end = trim(text, *match.span())
        if start == end:
            continue
        if block and not _ONE_LINE_BREAK.fullmatch(text, block[-1][1], start):
            yield block
            block = []
        block.append((start, end))
    if block:
        yield block


def _join_wrapped(text: str, lines: list[Span]) -> Iterator[Span]:
    lengths = sorted(end - start for start, end in lines)
    # Not the very longest line: one web address would hide the width.
    width = lengths[int(0.9 * len(lengths))]
    start = lines[0][0]
    for above, below in pairwise(lines):
        if not _wraps(text[slice(*above)], text[slice(*below)], width):
            yield start, above[1]
            start = below[0]
    yield start, lines[-1][1]


def _wraps(above: str, below: str, width: int) -> bool:
    if above.startswith("#") or _LIST_OR_HEADING.match(below):
        return False
    if _RULE.fullmatch(above) or _RULE.fullmatch(below):
        return False
    if above.endswith(",") or (below[0].islower() and not is_finished(above)):
        return True
    next_word = below.split(maxsplit=1)[0]
    return width in _WRAP_WIDTHS and len(above) + len(next_word) >= _FULL_LINE * width


def _cut_at_wide_gaps(text: str, span: Span) -> Iterator[Span]:
    start, end = span
    for gap in _WIDE_GAP.finditer(text, start, end):
        before = text[max(start, gap.start() - 8) : gap.start()]
        if gap.start() - start < 8 and not any(map(str.isalpha, before)):
            continue  # the gap after a bullet or a list number
        if is_finished(before) or not text[gap.end()].islower():
            yield start, gap.start()
            start = gap.end()
    yield start, end
