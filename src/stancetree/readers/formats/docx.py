"""A Word file's paragraphs, as they read with every tracked change accepted."""

import zlib
from io import BytesIO
from itertools import groupby
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import docx
from docx.document import Document as WordDocument
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.exceptions import OpcError
from docx.oxml.ns import qn
from lxml.etree import LxmlError

from stancetree.errors import InputError
from stancetree.readers.files import check_size
from stancetree.records.document import Document
from stancetree.records.result import Source
from stancetree.text.sentences import squeeze

MOST_TAGS = 2_000_000
# Not `Paragraph.text`, which misses tracked insertions, content controls and fields.
# A text box is stored twice, the second time as a Fallback for old programs.
_RUNS = (
    "descendant::w:r[ancestor::w:p]"
    "[not(w:rPr/*[self::w:vanish or self::w:strike or self::w:dstrike]"
    "[not(@w:val='0' or @w:val='false' or @w:val='off')]"
    " or ancestor::w:del or ancestor::w:moveFrom or ancestor::*[local-name()='Fallback'])]"
)
_TITLE = "string(w:body/w:p[w:pPr/w:pStyle[@w:val='Title' or @w:val='Heading1']][position()=1])"
# What zipfile, lxml and python-docx raise on a package with a part that is missing or broken.
_DAMAGE = (BadZipFile, zlib.error, EOFError, RuntimeError, LxmlError, OpcError)
_ODD_STRUCTURE = (AttributeError, KeyError, TypeError, ValueError)


def read_docx(data: bytes, name: str) -> Document:
    try:
        word = docx.Document(_unpacked(data, name))
        return Document("\n\n".join(_paragraphs(word)), _source(word))
    except InputError:
        raise
    except (*_DAMAGE, *_ODD_STRUCTURE) as error:
        raise InputError(
            f"{name} is a damaged Word file, or a zip archive of another kind.", "bad_file"
        ) from error


def _unpacked(data: bytes, name: str) -> BytesIO:
    """Copy the archive uncompressed and with its pictures emptied, refusing a zip bomb."""
    copy, tags = BytesIO(), 0
    with ZipFile(BytesIO(data)) as packed, ZipFile(copy, "w") as unpacked:
        for member in map(packed.getinfo, dict.fromkeys(packed.namelist())):
            # Word uses no other method, and zipfile cannot bound how far the others expand.
            if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise BadZipFile(member.filename)
            size = member.file_size if member.filename.endswith((".xml", ".rels")) else 0
            check_size(copy.tell() + size, f"{name}, once unpacked,")
            with packed.open(member) as file:
                content = file.read(size)  # the declared size may be a lie
            if (tags := tags + content.count(b"<")) > MOST_TAGS:
                raise InputError(
                    f"{name} is over the limit of {MOST_TAGS:,} tags.", "file_too_large"
                )
            unpacked.writestr(member.filename, content)
    return copy


def _paragraphs(word: WordDocument) -> list[str]:
    runs = word.element.body.xpath(_RUNS)
    grouped = groupby(runs, lambda run: next(run.iterancestors(qn("w:p"))))
    texts = ("".join(run.text for run in group).strip() for _, group in grouped)
    return [text for text in texts if text]


def _source(word: WordDocument) -> Source:
    title = squeeze(word.element.xpath(_TITLE))
    # python-docx makes up properties for a file that has none.
    if all(
        link.reltype != RELATIONSHIP_TYPE.CORE_PROPERTIES
        for link in word.part.package.rels.values()
    ):
        return Source(title=title)
    known = word.core_properties
    if known.author == "python-docx":  # its template's author and date, not the article's
        return Source(title=known.title or title)
    date = known.created.date().isoformat() if known.created else None
    return Source(None, known.title or title, known.author, date)
