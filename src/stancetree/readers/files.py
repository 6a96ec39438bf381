"""Files and streams to text."""

import logging
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from pathlib import Path
from typing import BinaryIO

from stancetree.errors import InputError

log = logging.getLogger(__name__)

LARGEST_ARTICLE_FILE = 50_000_000
_NOT_TEXT = {b"%PDF-": "a PDF", b"PK\x03\x04": "a Word or zip file", b"{\\rtf": "an RTF file"}
_WIDE = {"utf-16le": "utf-16", "utf-16be": "utf-16", "utf-32le": "utf-32", "utf-32be": "utf-32"}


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


def encoding_of(data: bytes, name: str, declared: str | None = None) -> str:
    """Name the codec for some text, and say so if it is not Unicode and nothing `declared` it."""
    from bs4 import UnicodeDammit

    # Latin-1 takes any bytes. It keeps the library from guessing, which it does badly for English.
    tried = ["utf-8", declared or "windows-1252", "latin-1"]
    found = UnicodeDammit(data + b" " * 4, user_encodings=tried)  # it complains of empty text
    encoding = found.detector.sniffed_encoding or found.original_encoding
    if encoding == "windows-1252":
        log.warning("Warning: %r is not Unicode, and was read as Windows-1252.", name)
        return encoding
    if declared and declared != "utf-8" and encoding in tried[1:]:
        return declared
    return _WIDE.get(encoding or "", "utf-8-sig")


def unmarked(data: bytes) -> bytes:
    """Drop a byte-order mark, and turn UTF-16 into UTF-8, so that a format's signature shows."""
    is_wide = data.startswith((BOM_UTF16_LE, BOM_UTF16_BE))
    return data.decode("utf-16", "replace").encode() if is_wide else data.removeprefix(BOM_UTF8)


def decode(data: bytes, name: str, declared: str | None = None) -> str:
    for signature, kind in _NOT_TEXT.items():
        if data.startswith(signature):
            raise InputError(f"{name} is {kind}. Save it as plain text first.", "binary_file")
    text = data.decode(encoding_of(data, name, declared), "replace")
    stray = text.count("\ufffd")
    # A page that declares its encoding is text whatever else it holds, as it is to a browser.
    if not declared and ("\0" in text or stray > max(1, len(text) // 10)):
        raise InputError(
            f"{name} is a binary file: it has NUL bytes, or is not UTF-8, UTF-16 or Windows-1252.",
            "binary_file",
        )
    if stray:
        log.warning("Warning: %r has %d unreadable character(s), shown as \ufffd.", name, stray)
    return text
