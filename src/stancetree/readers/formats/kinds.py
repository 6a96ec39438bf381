"""Which format some bytes are in. What they hold counts for more than what they are called."""

import re
from typing import Literal

from stancetree.errors import InputError

Kind = Literal["text", "markdown", "html", "pdf", "docx", "rtf", "mail"]

SUFFIXES: dict[str, Kind] = {
    ".txt": "text",
    ".text": "text",
    ".md": "markdown",
    ".markdown": "markdown",
    ".html": "html",
    ".htm": "html",
    ".xhtml": "html",
    ".pdf": "pdf",
    ".docx": "docx",
    ".docm": "docx",
    ".rtf": "rtf",
    ".eml": "mail",
}
MEDIA_TYPES: dict[str, Kind] = {
    "text/markdown": "markdown",
    "text/html": "html",
    "application/xhtml+xml": "html",
}
# A letter may stand between two rules too, so every line must be a field or carry one on,
# and one key must be in lower case or be part of a citation.
_FIELD_LINE = r"(?>(?:[\w\"'.-]+(?: \w+)? *[:=].*|[ \t#\[\]}-].*|\r?)\n)"
FRONT_MATTER = re.compile(
    rf"\s*(---|\+\+\+)[ \t]*\r?\n(?P<fields>(?>(?:(?!\1){_FIELD_LINE}){{0,50}}?"
    rf"(?=(?:[a-z][\w-]*|(?i:title|authors?|date)) *[:=])){_FIELD_LINE}{{1,1000}}?)"
    r"(?:\1|\.\.\.)[ \t]*(?:\r?\n|\Z)"
)

_SAVE_AS = "Save it as .docx, PDF or plain text."
_REFUSED = {
    rb"\xd0\xcf\x11\xe0": f"an old Word (.doc) or other Office file. {_SAVE_AS}",
    rb"PK\x03\x04.{26}mimetypeapplication/vnd\.oasis": f"an OpenDocument (.odt) file. {_SAVE_AS}",
    rb"PK\x03\x04.{26}mimetypeapplication/epub": f"an EPUB book. {_SAVE_AS}",
    rb"bplist00|(?:From|MIME-Version):.*multipart/related": "a web archive. Save the page as HTML.",
    rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a": "a compressed archive. Unpack it first.",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*": "an image. Read it with OCR software first.",
}
# Thunderbird starts a message with a mailbox's "From " line.
_HEADER = re.compile(rb"\s*+(?:From .*\n)?(?:[\w-]+:.*\n(?:[ \t].*\n)*+)++")
_MAIL_FIELDS = (
    re.compile(rb"(?im)^From:(?:.|\n[ \t])*@|^Content-Transfer-Encoding:"),
    re.compile(rb"(?im)^(?:MIME-Version|Message-ID|Received|Content-Type):"),
)
_PAGE = re.compile(
    r"(?is)\s*(?:(?:<!--.*?-->|<\?xml.*?>)\s*)*+"
    r"<(?:(?:!doctype\s+html|html|head|body|meta)[\s>]|title\b[^<]*</title)"
)
_FRAGMENT = re.compile(r"(?i)\s*<(?:article|div|h[1-6]|main|p|section)[\s>]")
_TAG = re.compile(r"(?i)</[a-z]+\d?>|<(?:p|br)[\s/>]")
_LAST_TAG = re.compile(r"<[^<>]+>$")
_MARKDOWN = re.compile(r"(?m)^#{1,6} \S|\]\(https?://")
_OPENING = 50_000


def binary_kind(data: bytes, name: str, declared: Kind | None) -> Kind | None:
    """Recognise a format that states its own encoding, and refuse a known one that is not read."""
    opening = data[:1024]
    if opening.lstrip().startswith(b"{\\rtf"):
        return "rtf"
    header = _HEADER.match(with_line_feeds(data[:_OPENING]))  # a memo may have From and To too
    if header and (declared == "mail" or all(field.search(header[0]) for field in _MAIL_FIELDS)):
        return "mail"
    # A PDF's header may follow some junk, which an article that mentions one must not pass for.
    if opening.startswith(b"%PDF-") or (b"%PDF-" in opening and b"startxref" in data[-1024:]):
        return "pdf"
    # Word locks a .docx by wrapping it in the container of the old format.
    if opening.startswith(b"\xd0\xcf\x11\xe0") and "EncryptedPackage".encode("utf-16-le") in data:
        raise encrypted(name)
    for signature, advice in _REFUSED.items():
        if re.match(signature, opening, re.DOTALL):
            raise InputError(f"{name} is {advice}", "unsupported_format")
    return "docx" if opening.startswith(b"PK\x03\x04") else None


def text_kind(text: str, declared: Kind | None) -> Kind:
    """Tell HTML, Markdown and plain text apart, given what the name or the server declares.

    >>> text_kind("# Title", None), text_kind("# Title", "text"), text_kind("<html>", "text")
    ('markdown', 'text', 'html')
    """
    opening = text[:_OPENING]
    if _PAGE.match(opening) or (declared == "html" and _TAG.search(text)):
        return "html"
    if declared == "markdown" or (declared != "text" and FRONT_MATTER.match(opening)):
        return "markdown"
    if _FRAGMENT.match(opening) and _LAST_TAG.search(text.rstrip()[-200:]):
        return "html"
    return "markdown" if declared != "text" and _MARKDOWN.search(opening) else "text"


def with_line_feeds(data: bytes) -> bytes:
    """An old Mac ends a line with CR, and a program on Windows may double the CR of CRLF."""
    return re.sub(rb"\r{1,2}\n|\r", b"\n", data)


def encrypted(name: str) -> InputError:
    return InputError(
        f"{name} is encrypted. Open it with its password, and save a copy without one.",
        "encrypted_file",
    )
