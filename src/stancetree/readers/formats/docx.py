"""A Word file's paragraphs, as they read with every tracked change accepted."""

import posixpath
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from io import BytesIO
from urllib.parse import unquote
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from lxml.etree import LxmlError, XMLParser, XPath, _Element, fromstring
from w3lib.encoding import html_body_declared_encoding

from stancetree.errors import InputError
from stancetree.readers.files import check_size, decode, unmarked
from stancetree.readers.formats.blocks import Block, as_document
from stancetree.readers.formats.kinds import text_kind
from stancetree.readers.formats.mail import mail_blocks
from stancetree.readers.formats.markup import shown_blocks
from stancetree.readers.formats.rtf import rtf_blocks
from stancetree.records.document import Document
from stancetree.records.result import Source
from stancetree.text.paragraphs import is_finished

MOST_TAGS = 2_000_000
_STRICT = b"http://purl.oclc.org/ooxml/wordprocessingml/main"
_WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
_W = f"{{{_WORD}}}"
_ON = "[not(@w:val='0' or @w:val='false' or @w:val='off')]"
# A text box is stored twice, the second time as a Fallback for old programs. An emoji is text
# only there.
_KEPT = (
    "[not(ancestor::w:del or ancestor::w:moveFrom or ancestor::w:rt"
    " or ancestor::*[local-name()='Fallback'][../*[1]/descendant::w:t[1]])]"
)
_SHOWN = f"[not(w:rPr/*[self::w:vanish or self::w:strike or self::w:dstrike]{_ON})]"
_OBJECT = "self::*[starts-with(@ProgID, 'Word.Document.12')][@Type='Embed']"
_BLOCKS, _PIECES, _RUNS_ON, _STYLE = (
    XPath(path, namespaces={"w": _WORD})
    for path in (
        f"descendant::*[self::w:p or self::w:altChunk or {_OBJECT}]{_KEPT}",
        f"descendant::*[local-name()='r']{_SHOWN}{_KEPT}/*",  # an equation has runs of its own
        # A drop cap is a paragraph of its own, and a paragraph's mark can be deleted or hidden.
        "w:pPr[w:framePr/@w:dropCap != 'none' or w:rPr/w:del or w:rPr/w:moveFrom"
        f" or w:rPr/w:vanish{_ON}]"
        " and (following-sibling::w:p[1] or following-sibling::w:sdt[1]/w:sdtContent/w:p)",
        "string(w:pPr/w:pStyle/@w:val)",
    )
)
_SIGNS = {f"{_W}tab": "\t", f"{_W}ptab": "\t", f"{_W}cr": "\n", f"{_W}noBreakHyphen": "-"}
_QUOTE_STYLE = re.compile(r"(?i)(?!.*pull).*(?:quot|block ?text)")
_TITLE_STYLE = re.compile(r"(?i)(?:title|heading ?1)\b")
# What zipfile and lxml raise on a package with a part that is missing or broken.
_DAMAGE = (BadZipFile, zlib.error, EOFError, RuntimeError, LxmlError, LookupError, ValueError)


def read_docx(data: bytes, name: str) -> Document:
    try:
        word = _WordFile(data, name, Counter())
        return as_document(list(_across_pages(word.blocks())), word.source())
    except InputError:
        raise
    except _DAMAGE as error:
        raise InputError(
            f"{name} is a damaged Word file, or a zip archive of another kind.", "bad_file"
        ) from error


class _WordFile:
    """`spent` counts what was unpacked, in this file and any around it, to refuse a zip bomb."""

    def __init__(self, data: bytes, name: str, spent: Counter[str]) -> None:
        self._zip, self._name, self._spent = ZipFile(BytesIO(data)), name, spent
        self._parts = self._links("")
        self._links_of_body = self._links(self._parts["officeDocument"])
        self._heading = ""

    def blocks(self, markup: bytes | None = None) -> Iterator[Block]:
        """A form feed stands for each page break."""
        [body] = _parsed(markup or self._read(self._parts["officeDocument"])).iter(f"{_W}body")
        styles, pieces = self._styles(), defaultdict(list)
        for piece in _PIECES(body):  # by the nearest paragraph, so that a text box stands apart
            pieces[next(piece.iterancestors(f"{_W}p"), None)].append(_text(piece))
        unfinished: dict[_Element, list[str]] = {}
        for block in _BLOCKS(body):
            if block.tag != f"{_W}p":
                part = self._links_of_body[block.xpath("string(@*[local-name()='id'])")]
                yield from self._embedded(unmarked(self._read(part)))
                continue
            story = next(block.iterancestors(f"{_W}body", f"{_W}tc", f"{_W}txbxContent"))
            unfinished.setdefault(story, []).extend(pieces[block])
            if not _RUNS_ON(block):
                text = "".join(unfinished.pop(story))
                style = styles.get(_STYLE(block), _STYLE(block))
                if _TITLE_STYLE.match(style):
                    self._heading = self._heading or text.strip()
                yield Block(text, bool(_QUOTE_STYLE.match(style)))

    def source(self) -> Source:
        """Call this after `blocks`, which finds the heading."""
        if not (path := self._parts.get("core-properties")):
            return Source(title=self._heading)
        title, author = map(self._xml(path).findtext, ("{*}title", "{*}creator"))
        return Source(None, title or self._heading, None if author == "python-docx" else author)

    def _embedded(self, data: bytes) -> list[Block]:
        if data.startswith(b"PK\x03\x04"):
            return list(_WordFile(data, self._name, self._spent).blocks())
        if data.startswith(b"{\\rtf"):
            return rtf_blocks(data, self._name)
        if re.match(rb"(?i)MIME-Version:|Content-Type:|From:", data):
            return mail_blocks(data, self._name)
        if b"<w:body>" in data:
            return list(self.blocks(data))
        text = decode(data, self._name, html_body_declared_encoding(data))
        is_page = text_kind(text, "html") == "html"
        return shown_blocks(text, self._name) if is_page else [Block(text)]

    def _styles(self) -> dict[str, str]:
        """Give each style's name, which is English in every language, and then its base's id."""
        path = self._links_of_body.get("styles")
        return {
            style.get(f"{_W}styleId"): " ".join(
                own.get(f"{_W}val", "") for own in style.iter(f"{_W}name", f"{_W}basedOn")
            )
            for style in (self._xml(path).iter(f"{_W}style") if path else ())
        }

    def _links(self, part: str) -> dict[str, str]:
        """Give the paths of the parts that a part links to, by their ids and by their types."""
        folder, file = posixpath.split(part)
        if (listing := posixpath.join(folder, "_rels", f"{file}.rels")) not in self._zip.NameToInfo:
            return {}
        return {
            key: posixpath.normpath(posixpath.join("/", folder, unquote(link["Target"])))[1:]
            for link in (element.attrib for element in self._xml(listing).iter("{*}Relationship"))
            for key in (link["Id"], posixpath.basename(link["Type"]))
        }

    def _xml(self, path: str) -> _Element:
        return _parsed(self._read(path))

    def _read(self, path: str) -> bytes:
        member = self._zip.getinfo(path)
        # Word uses no other method, and zipfile cannot bound how far the others expand.
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise BadZipFile(path)
        self._spent["bytes"] += member.file_size
        check_size(self._spent["bytes"], f"{self._name}, once unpacked,")
        with self._zip.open(member) as file:
            content = file.read(member.file_size)  # the declared size may be a lie
        self._spent["tags"] += content.count(b"<")
        if self._spent["tags"] > MOST_TAGS:
            raise InputError(
                f"{self._name} is over the limit of {MOST_TAGS:,} tags.", "file_too_large"
            )
        return content


def _parsed(markup: bytes) -> _Element:
    return fromstring(markup.replace(_STRICT, _WORD.encode()), XMLParser(resolve_entities=False))


def _across_pages(blocks: Iterator[Block]) -> Iterator[Block]:
    """Word ends a paragraph where a page break is typed, even in the middle of a sentence."""
    held: list[str] = []
    gap, style = "", 0
    for text, quotation in blocks:
        if words := re.sub(r" ?\f+ ?", " ", text).strip():
            gap += text[: len(text) - len(text.lstrip())]
            if not (held and "\f" in gap and words[0].islower() and not is_finished(held[-1])):
                yield Block(" ".join(held), style)
                held, style = [], quotation
            held.append(words)
            gap = ""
        gap += text[len(text.rstrip()) :]
    yield Block(" ".join(held), style)


def _text(piece: _Element) -> str:
    if piece.tag == f"{_W}br":
        return "\f" if piece.get(f"{_W}type") in ("page", "column") else "\n"
    return (piece.text or "") if piece.tag.endswith("}t") else _SIGNS.get(piece.tag, "")
