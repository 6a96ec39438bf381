"""A PDF's text in whole paragraphs, and the page on which each part of it stands."""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any
from unicodedata import normalize

from stancetree.errors import InputError
from stancetree.readers.bundles import check_not_a_bundle
from stancetree.readers.formats import pdf_layout
from stancetree.readers.formats.hyphens import LineJoiner
from stancetree.readers.formats.kinds import encrypted
from stancetree.readers.formats.pdf_layout import Line, Paragraph
from stancetree.records.document import Document, count_words
from stancetree.records.result import Notice, Source
from stancetree.text.limits import LONGEST_ARTICLE
from stancetree.text.sentences import squeeze

MOST_SECONDS = 60
MOST_MEMORY = 1_000_000_000
_WORKER = Path(__file__).with_name("pdf_worker.py")
_FEWEST_WORDS = 10  # a scanned page may still bear a stamp or a caption in real text
_PAGES_LISTED = 10
_LIGATURE = re.compile(r"[\ufb00-\ufb06]")
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0e-\x1f\ufffe\uffff]|\xad(?!$)")
# What programs fill in when the writer has not.
_PLACEHOLDER = re.compile(
    r"(?i)\(?(?:untitled|unknown|anonymous|about:blank)\)?"
    r"|microsoft word - .*|.*\.(?:docx?|html?|dvi|pdf|txt)"
)


def read_pdf(data: bytes, name: str) -> Document:
    found = _run_worker(data, name)
    pages = [_lines(page["lines"], number) for number, page in enumerate(found["pages"], start=1)]
    # The line that ends each of a database's articles would be dropped as a running foot.
    check_not_a_bundle("\n".join(line.text for page in pages for line in page), name)
    lines = pdf_layout.without_running_heads(pages)
    words = [0] * len(pages)
    for line in lines:
        words[line.page - 1] += count_words(line.text)
    scans = [
        n for n, page in enumerate(found["pages"]) if page["pictured"] and words[n] < _FEWEST_WORDS
    ]
    if sum(words) == sum(words[n] for n in scans):
        raise InputError(
            f"{name} has no text: it is a scan, or is blank. Read it with OCR software first.",
            "scanned_pdf",
        )
    paragraphs = pdf_layout.paragraphs_of(lines)
    text, turns = _joined(paragraphs)
    is_headed = lines[0].size > 1.1 * pdf_layout.body_size(lines)
    source = _source(found["fields"], text.partition("\n")[0] if is_headed else None)
    return Document(text, source, turns, (_unread(scans, len(pages)),) if scans else ())


def _run_worker(data: bytes, name: str) -> dict[str, Any]:
    # -P keeps this folder's html.py from standing in for the standard library's.
    command = [sys.executable, "-P", str(_WORKER), str(LONGEST_ARTICLE), str(MOST_MEMORY)]
    try:
        done = subprocess.run(
            command, input=data, capture_output=True, timeout=MOST_SECONDS, check=True
        )
    except subprocess.SubprocessError as error:
        raise InputError(
            f"{name} is damaged, or expands past the limits for a PDF: {MOST_SECONDS} seconds "
            f"and {MOST_MEMORY / 1e9:g} GB of memory.",
            "file_too_large",
        ) from error
    found: dict[str, Any] = json.loads(done.stdout)
    match found.get("error"):
        case "encrypted":
            raise encrypted(name)
        case "damaged":
            raise InputError(f"{name} is a damaged or incomplete PDF.", "bad_file")
        case "too_long":
            raise InputError(
                f"{name} is over the limit of {LONGEST_ARTICLE:,} characters.", "article_too_long"
            )
    return found


def _lines(found: list[dict[str, Any]], page: int) -> list[Line]:
    lines = (Line(**{**line, "page": page, "text": _clean(line["text"])}) for line in found)
    return pdf_layout.with_drop_caps_joined([line for line in lines if line.text])


def _clean(text: str) -> str:
    text = _LIGATURE.sub(lambda ligature: normalize("NFKC", ligature[0]), text)
    text = text.encode(errors="replace").decode()  # a broken font can give half a surrogate pair
    return squeeze(_UNPRINTABLE.sub("", text.replace("\u2010", "-").rstrip()))


def _joined(paragraphs: list[Paragraph]) -> tuple[str, tuple[tuple[int, int], ...]]:
    joiner = LineJoiner(" ".join(line.text for paragraph in paragraphs for line in paragraph))
    pieces, length = [], 0
    turns: list[tuple[int, int]] = []
    for paragraph in paragraphs:
        for line, following in zip(paragraph, [*paragraph[1:], None], strict=True):
            if not turns or turns[-1][1] != line.page:
                turns.append((length, line.page))
            pieces.append(
                joiner.ending(line.text, following.text) if following else f"{line.text}\n\n"
            )
            length += len(pieces[-1])
    return "".join(pieces).rstrip(), tuple(turns)


def _source(fields: dict[str, str], heading: str | None) -> Source:
    given = {key: value for key, value in fields.items() if not _PLACEHOLDER.fullmatch(value)}
    return Source(title=given.get("Title") or heading, author=given.get("Author"))


def _unread(scans: list[int], pages: int) -> Notice:
    listed = ", ".join(str(index + 1) for index in scans[:_PAGES_LISTED])
    listed += ", …" * (len(scans) > _PAGES_LISTED)
    return Notice(
        "scanned_pages",
        f"Scanned or picture-only pages were not read ({len(scans)} of {pages}: page {listed}). "
        "If they hold part of the article, read the PDF with OCR software first.",
    )
