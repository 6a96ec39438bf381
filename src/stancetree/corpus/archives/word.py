"""A Word download's text. Its zip is not opened as one, since a zip that is cut has no index."""

import re
import zlib
from html import unescape
from zipfile import ZIP_STORED

_BODY_PART = re.compile(
    rb"(?s)PK\x03\x04.{4}(?P<method>..).{8}(?P<size>.{4}).{4}\x11\0(?P<extra>..)word/document\.xml"
)
_PIECE = re.compile(r"<w:t(?: [^<>]*)?>([^<]*)|<(w:br\b|w:tab ?/|/w:p>)")
_BREAKS = {"w:b": "\n", "w:t": " ", "/w:": "\n\n"}


def word_markup(data: bytes, most_bytes: int) -> bytes:
    """Return as much of the document's body as is there, up to a limit."""
    if not (part := _BODY_PART.search(data)):
        return b""
    method, size, extra = (int.from_bytes(number, "little") for number in part.groups())
    packed = data[part.end() + extra :]
    if method == ZIP_STORED:
        return packed[: size or None]
    try:
        return zlib.decompressobj(-zlib.MAX_WBITS).decompress(packed, most_bytes)
    except zlib.error:
        return b""


def word_text(markup: bytes) -> str:
    """
    >>> word_text(b"<w:p><w:r><w:t>Q &amp; A</w:t></w:r></w:p><w:p><w:r><w:t>Cut sh")
    'Q & A\\n\\nCut sh'
    """
    pieces = _PIECE.finditer(markup.decode(errors="replace"))
    return "".join(_BREAKS[piece[2][:3]] if piece[2] else unescape(piece[1]) for piece in pieces)
