import io
import struct
import tracemalloc
import zipfile
from datetime import datetime

import docx
import pytest
from article_files import article_docx, saved
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from stancetree import InputError
from stancetree.readers.articles import article_from_bytes
from stancetree.records.result import Source

BODY = "word/document.xml"


def read(data):
    return article_from_bytes(data, "a.docx")


def replacing(name, content):
    """Return the sample with one part changed or, if `content` is None, left out."""
    original = zipfile.ZipFile(io.BytesIO(article_docx()))
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as copy:
        for other in set(original.namelist()) - {name}:
            copy.writestr(other, original.read(other))
        if content is not None:
            copy.writestr(name, content)
    return file.getvalue()


def test_tables_are_read_in_place_and_properties_are_cited():
    word = docx.Document()
    word.add_paragraph("Before.")
    word.add_table(1, 1).cell(0, 0).text = "Inside."
    word.add_paragraph("")
    word.add_paragraph("After.")
    word.sections[0].header.paragraphs[0].text = "Draft"
    known = word.core_properties
    known.title, known.author, known.created = "Fares", "Ann Lee", datetime(2024, 3, 5)
    document = read(saved(word))
    assert document.text == "Before.\n\nInside.\n\nAfter."
    assert document.source == Source("a.docx", "Fares", "Ann Lee", "2024-03-05", 3)


def test_tracked_changes_are_accepted_and_hidden_text_is_not_read():
    def run(text, style=""):
        return f"<w:r>{style}<w:t xml:space='preserve'>{text}</w:t></w:r>"

    word = docx.Document()
    changed = (
        f"{run('Buses should ')}<w:ins>{run('not ')}</w:ins><w:moveFrom>{run('all ')}</w:moveFrom>"
        f"<w:del><w:r><w:delText>soon </w:delText></w:r></w:del>"
        f"{run('ever ', '<w:rPr><w:vanish/></w:rPr>')}<w:hyperlink>{run('be free.')}</w:hyperlink>"
    )
    control = f"<w:sdt {nsdecls('w')}><w:sdtContent><w:p>{changed}</w:p></w:sdtContent></w:sdt>"
    word.element.body.insert(0, parse_xml(control))
    assert read(saved(word)).text == "Buses should not be free."


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: article_docx()[:-900], "damaged"),
        (lambda: replacing(BODY, None), "damaged"),
        (lambda: replacing(BODY, "<w:document"), "damaged"),
        (lambda: replacing(BODY, "<other/>"), "damaged"),
        (lambda: replacing(BODY, bytes(51_000_000)), "once unpacked, is over the limit of 50 MB"),
        (lambda: replacing(BODY, "<a/>" * 2_000_001), "2,000,000 tags"),
    ],
)
def test_refusals(make, cause):
    with pytest.raises(InputError, match=cause):
        read(make())


def test_a_part_that_lies_about_its_size_is_not_expanded():
    size = 40_000_000
    lying = replacing(BODY, bytes(size)).replace(struct.pack("<I", size), struct.pack("<I", 100))
    tracemalloc.start()
    with pytest.raises(InputError, match="damaged"):
        read(lying)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < size / 4


@pytest.mark.parametrize("line", ["strike", "double_strike"])
def test_struck_out_words_are_not_read(line):
    word = docx.Document()
    paragraph = word.add_paragraph("Buses should ")
    setattr(paragraph.add_run("not ").font, line, True)
    setattr(paragraph.add_run("be free.").font, line, False)
    assert read(saved(word)).text == "Buses should be free."
