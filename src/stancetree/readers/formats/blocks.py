"""Paragraphs as a document, with the spans of those that the file set as quotations."""

from collections.abc import Iterable
from typing import NamedTuple

from stancetree.records.document import Document
from stancetree.records.result import Notice, Source


class Block(NamedTuple):
    """A paragraph. Neighbours with the same `quotation`, other than 0, are parts of one."""

    text: str
    quotation: int = 0


def as_document(blocks: Iterable[Block], source: Source, *warnings: Notice) -> Document:
    """
    >>> as_document([Block("She wrote:"), Block("No.", 1), Block("Never.", 1)], Source()).quoted
    ((12, 23),)
    """
    texts, start, last = [], 0, 0
    quoted: list[tuple[int, int]] = []
    for text, quotation in (block for block in blocks if block.text):
        if quotation:
            first = quoted.pop()[0] if quotation == last else start
            quoted.append((first, start + len(text)))
        texts.append(text)
        start, last = start + len(text) + 2, quotation
    return Document("\n\n".join(texts), source, warnings=warnings, quoted=tuple(quoted))
