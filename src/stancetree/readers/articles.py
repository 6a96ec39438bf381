"""An article from a file, a web address or bytes, in any format that stancetree reads."""

import re
from dataclasses import replace
from pathlib import Path, PurePath

from stancetree.errors import InputError
from stancetree.readers.bundles import check_not_a_bundle
from stancetree.readers.files import check_size, decode, open_file, read_bytes, unmarked
from stancetree.readers.formats.blocks import as_document
from stancetree.readers.formats.kinds import MEDIA_TYPES, SUFFIXES, Kind, binary_kind, text_kind
from stancetree.readers.paywalls import check_page
from stancetree.records.document import Document, count_words
from stancetree.records.result import Notice, Source
from stancetree.text.limits import check_article
from stancetree.text.sentences import squeeze

ARTICLE_SUFFIXES = frozenset(SUFFIXES)
_URL = re.compile(r"\s*([A-Za-z][A-Za-z\d+]+)://")
_NOT_FOR_READING = re.compile(r"(?:audio|image|video)/|.*(?:json|javascript|css|rss|atom)\b")
_LONGEST_FIELD = 300


def read_article(location: str | Path) -> Document:
    """Read the article in a text, Markdown, HTML, PDF, Word, RTF or mail file, or at a URL.

    Raises:
        InputError: There is no readable article there. The message names the cause.
        StancetreeError: The server failed, was too slow or could not be reached.
    """
    if isinstance(location, str) and (url := _URL.match(location)):
        if url[1].lower() not in ("http", "https"):
            raise InputError(
                f"Only http and https URLs are read, not {url[1]}. Name a file by its path.",
                "bad_url",
            )
        return _from_url(location.strip())
    with open_file(Path(location)) as file:
        return article_from_bytes(read_bytes(file, str(location)), str(location))


def article_from_bytes(data: bytes, name: str) -> Document:
    """Read an article that is already in memory. `name` is cited, and is never opened."""
    check_size(len(data), name)
    return _cited(_read(data, name, _named_kind(name)), name)


def _from_url(url: str) -> Document:
    from stancetree.readers.fetch import fetch

    got = fetch(url)
    media_type = got.content_type.partition(";")[0].strip().lower()
    if _NOT_FOR_READING.match(media_type):
        raise InputError(f"{got.name} has no article: it is {media_type}.", "no_article")
    declared = MEDIA_TYPES.get(media_type) or _named_kind(got.path)
    return _cited(_read(got.data, got.name, declared, got.content_type), got.name)


def _named_kind(name: str) -> Kind | None:
    return SUFFIXES.get(PurePath(name).suffix.lower())


def _read(
    data: bytes, name: str, declared: Kind | None, content_type: str | None = None
) -> Document:
    """Each reader is imported when it is needed. Only a download has a `content_type`."""
    bare = unmarked(data)
    kind = binary_kind(bare, name, declared)
    if kind == "pdf":
        from stancetree.readers.formats.pdf import read_pdf

        return read_pdf(data, name)
    if kind == "docx":
        from stancetree.readers.formats.docx import read_docx

        return read_docx(data, name)
    if kind == "rtf":
        from stancetree.readers.formats.rtf import rtf_blocks

        return as_document(rtf_blocks(bare, name), Source())
    if kind == "mail":
        from stancetree.readers.formats.mail import read_mail

        return read_mail(bare, name)

    from w3lib.encoding import html_body_declared_encoding, http_content_type_encoding

    charset = http_content_type_encoding(content_type) or html_body_declared_encoding(data)
    text = decode(data, name, charset)
    kind = text_kind(text, declared)
    if kind == "html":
        from stancetree.readers.formats.html import read_html

        return read_html(text, name)
    if content_type is not None:
        check_page(text, name)
    if kind == "markdown":
        from stancetree.readers.formats.markdown import read_markdown

        return read_markdown(text, name)
    return Document(text, warnings=_misnamed(name) if declared in ("pdf", "docx") else ())


def _misnamed(name: str) -> tuple[Notice]:
    message = f"{name} holds plain text, despite its name. Check that it is the article."
    return (Notice("wrong_extension", message),)


def _cited(document: Document, name: str) -> Document:
    check_not_a_bundle(document.text, name)
    check_article(document)
    found = document.source
    title, author, date = (
        squeeze(field or "")[:_LONGEST_FIELD] or None
        for field in (found.title, found.author, found.date)
    )
    return replace(document, source=Source(name, title, author, date, count_words(document.text)))
