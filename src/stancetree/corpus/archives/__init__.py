"""A news database's download, which holds many articles. It is known by what it holds."""

import re
from os.path import isfile  # unlike Path.is_file, it does not raise on a very long URL
from pathlib import Path

from stancetree.corpus.archives.clippings import Download
from stancetree.corpus.archives.word import word_markup, word_text
from stancetree.errors import InputError
from stancetree.readers.files import decode, open_file

LARGEST_DOWNLOAD = 100_000_000
_OPENING = 2_000_000  # Factiva's scripts and Nexis's list of articles come before the first one
_ZIP, _RTF = b"PK\x03\x04", b"{\\rtf"
_PAGE = re.compile(r"\W{0,1000}?<[!?A-Za-z]")
_PAGE_END = re.compile(r"(?i)</(?:html|body)>")
_INVISIBLE = re.compile("[\\x00-\\x08\\x0e-\\x1f\\ufeff\\ufffe\\uffff]")
_NOT_ASCII = bytes(range(128, 256))


def download_at(path: Path) -> Download | None:
    """Read a file if it is a download. A pipe is never one, since looking would use it up."""
    if not isfile(path):  # noqa: PTH113
        return None
    with open_file(path) as file:
        opening = file.read(_OPENING)
        if not (opening.startswith((_ZIP, _RTF)) or _has_a_mark(opening)):
            return None
        return download_from_bytes(opening + file.read(LARGEST_DOWNLOAD), str(path))


def download_from_bytes(data: bytes, name: str) -> Download | None:
    """Return None for anything else, such as one article or a table.

    Raises:
        InputError: It is a download, but is too large or is not text.
    """
    from w3lib.encoding import html_body_declared_encoding

    if data.startswith(_ZIP):
        markup = word_markup(data, LARGEST_DOWNLOAD + 1)
        # A cover takes some ten kilobytes of markup to list one article.
        if not _has_a_mark(word_text(markup[: 10 * _OPENING]).encode()):
            return None
        _check_size(max(len(data), len(markup)), name)
        return _from_text(word_text(markup))
    if data.startswith(_RTF):
        _check_size(len(data), name)
        return _from_rtf(data, name)
    if not _has_a_mark(data):
        return None
    _check_size(len(data), name)
    # Half a character, at the end of a file that was cut, would pass for another encoding.
    data = data[: len(data) // 2 * 2] if b"\0" in data[:100] else data.rstrip(_NOT_ASCII + b"\0")
    text = decode(data, name, html_body_declared_encoding(data))
    text = _INVISIBLE.sub("", re.sub(r"\r{1,3}\n|[\r\v\f]", "\n", text))
    return (_PAGE.match(text) and _from_page(text, name)) or _from_text(text)


def _has_a_mark(data: bytes) -> bool:
    """Rule out most files at a glance. Every mark is ASCII, so the encoding does not matter."""
    from stancetree.corpus.archives import factiva, nexis_classic, nexis_uni, proquest, ris

    opening = data[:_OPENING].replace(b"\0", b"").decode("ascii", "ignore")
    if opening.startswith(("%PDF-", "PAR1")):
        return False
    marks = [factiva.ARTICLE_CLASS, proquest.RULE, proquest.ANCHOR, ris.START]
    marks += ["Load-Date:", r"(?m)^Body\s*$", r"s \(\d+\)\s*\n"]
    if "ument" in opening or "UMENT" in opening:
        marks += [nexis_classic.COUNTER, nexis_uni.END]
    return any(re.search(mark, opening) for mark in marks)


def _check_size(size: int, name: str) -> None:
    if size > LARGEST_DOWNLOAD:
        raise InputError(
            f"{name} is over the limit of 100 MB for a download. Download it in parts, and give "
            "them all.",
            "file_too_large",
        )


def _from_rtf(data: bytes, name: str) -> Download | None:
    from stancetree.corpus.archives.factiva import ACCESSION
    from stancetree.readers.formats.rtf import rtf_blocks

    paragraphs = [block.text for block in rtf_blocks(data, name) if block.text]
    download = _from_text("\n\n".join(paragraphs))
    if not download and sum(bool(ACCESSION.fullmatch(text)) for text in paragraphs) > 1:
        raise InputError(
            f"{name} holds many articles in Factiva's RTF, which is not read. Save them from "
            "Factiva as HTML.",
            "unsupported_format",
        )
    return download


def _from_page(html: str, name: str) -> Download | None:
    from stancetree.corpus.archives import factiva, proquest
    from stancetree.readers.formats.markup import paragraphs_of, parse_html

    page = parse_html(re.sub(r"<[^<>]*\Z", "", html), name)  # without any half of a tag
    is_closed = bool(_PAGE_END.search(html[-100_000:]))
    if proquest.ANCHOR in html or "ProQuest" in html:
        is_closed = is_closed or html.rstrip().endswith("</div>")
        if found := proquest.read_proquest(proquest.proquest_text(page, is_closed=is_closed)):
            return found
    found = factiva.read_factiva(page, is_closed=is_closed)
    return found or _from_text("\n\n".join(paragraphs_of(page)))


def _from_text(text: str) -> Download | None:
    from stancetree.corpus.archives.nexis_classic import read_nexis_classic
    from stancetree.corpus.archives.nexis_uni import read_nexis_uni
    from stancetree.corpus.archives.proquest import read_proquest
    from stancetree.corpus.archives.ris import read_ris

    readers = (read_ris, read_proquest, read_nexis_classic, read_nexis_uni)
    return next(filter(None, (read(text) for read in readers)), None)
