"""Files and streams to text."""

import logging
from pathlib import Path
from typing import BinaryIO

from charset_normalizer import CharsetMatch, from_bytes

from stancetree.errors import InputError

log = logging.getLogger(__name__)

LARGEST_ARTICLE_FILE = 50_000_000
_NOT_TEXT = {b"%PDF-": "a PDF", b"PK\x03\x04": "a Word or zip file", b"{\\rtf": "an RTF file"}
_MOST_STRAY_SHARE = 0.002  # more than this is another encoding, and not a blemish


def read_bytes(stream: BinaryIO, name: str) -> bytes:
    """Read an article file, and stop as soon as it is known to be too large."""
    data = stream.read(LARGEST_ARTICLE_FILE + 1)
    check_size(len(data), name)
    return data


def check_size(size: int, name: str) -> None:
    if size > LARGEST_ARTICLE_FILE:
        raise InputError(
            f"{name} is over the limit of 50 MB for an article file.", "file_too_large"
        )


def read_text(path: Path) -> str:
    """Read a text file of any size, whole."""
    with open_file(path) as file:
        return decode(file.read(), str(path))


def open_file(path: Path) -> BinaryIO:
    try:
        return path.open("rb")
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.", "unreadable_file") from error


def decode_page(data: bytes, content_type: str | None) -> str:
    """Decode as a browser does: by the BOM, the server's header or the page's own declaration."""
    from w3lib.encoding import html_to_unicode

    return html_to_unicode(content_type, data)[1]


def best_reading(data: bytes) -> CharsetMatch | None:
    """Left to choose among all encodings, the library misreads much Windows-1252."""
    return from_bytes(data, cp_isolation=["utf_8", "cp1252", "utf_16"], threshold=1.0).best()


def decode(data: bytes, name: str) -> str:
    for signature, kind in _NOT_TEXT.items():
        if data.startswith(signature):
            raise InputError(f"{name} is {kind}. Save it as plain text first.", "binary_file")
    match = best_reading(data)
    text = _despite_stray_bytes(data, name) if match is None else str(match)
    if text is None or "\x00" in text:
        raise InputError(
            f"{name} is a binary file: it has NUL bytes, or is not UTF-8, UTF-16 or Windows-1252.",
            "binary_file",
        )
    return text


def _despite_stray_bytes(data: bytes, name: str) -> str | None:
    """Mark the odd byte that stands for no character, in whichever encoding leaves fewer."""
    readings = (data.decode(encoding, "replace") for encoding in ("utf-8-sig", "cp1252"))
    text = min(readings, key=lambda reading: reading.count("\ufffd"))
    stray = text.count("\ufffd")
    if stray > max(1, _MOST_STRAY_SHARE * len(text)) or "\x00" in text:
        return None
    log.warning("Warning: %r has %d unreadable character(s), each shown as \ufffd.", name, stray)
    return text
