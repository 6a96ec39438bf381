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


def run(text, style=""):
    return f"<w:r>{style}<w:t xml:space='preserve'>{text}</w:t></w:r>"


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
    assert document.source == Source("a.docx", "Fares", "Ann Lee", None, 3)


def test_tracked_changes_are_accepted_and_hidden_text_is_not_read():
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


def body(markup, **parts):
    """Return the least file with this body, which may embed `parts` by their names."""
    link = "<Relationship Id='{0}' Type='types/{0}' Target='/{1}'/>".format
    files = {
        "_rels/.rels": f"<a>{link('officeDocument', BODY)}</a>",
        "word/_rels/document.xml.rels": f"<a>{''.join(link(name, name) for name in parts)}</a>",
        BODY: f"<w:document {nsdecls('w', 'r')}><w:body>{markup}</w:body></w:document>",
    }
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in (files | parts).items():
            archive.writestr(name, content)
    return file.getvalue()


def paragraph(content, settings=""):
    return f"<w:p><w:pPr>{settings}</w:pPr>{content}</w:p>"


BOX = f"<w:r><w:pict><w:txbxContent>{paragraph(run('Page 4'))}</w:txbxContent></w:pict></w:r>"
GONE = "<w:rPr><w:del/></w:rPr>"
PAGE = "<w:r><w:br w:type='page'/></w:r>"
RUBY = f"<w:r><w:ruby><w:rt>{run('nie')}</w:rt><w:rubyBase>{run('not')}</w:rubyBase></w:ruby></w:r>"


@pytest.mark.parametrize(
    "markup",
    [
        paragraph(run("Do not ") + BOX + run("close it.")),
        paragraph(run("Do not ") + BOX, GONE) + paragraph(run("close it."), GONE),
        paragraph(run("D"), "<w:framePr w:dropCap='margin'/>") + paragraph(run("o not close it.")),
        paragraph(run("Do not") + "<w:r><w:br w:type='column'/></w:r>" + run("close it.")),
        paragraph(run("Do not ") + PAGE) + paragraph(run("close it.")),
        paragraph(run("Do not ")) + paragraph(PAGE) + paragraph(run("close it.")),
        paragraph(run("Do not "), GONE)
        + f"<w:sdt><w:sdtContent>{paragraph(run('close it.'))}</w:sdtContent></w:sdt>",
        paragraph(run("Do ") + RUBY + run(" close it.")),
        paragraph(run("Do ") + "<m:r xmlns:m='m'><m:t>not</m:t></m:r>" + run(" close it.")),
    ],
    ids=["box", "deleted", "drop cap", "break", "page", "lone page", "control", "ruby", "equation"],
)
def test_nothing_cuts_or_glues_a_sentence(markup):
    assert sorted(read(body(markup)).text.split("\n\n")) == [
        "Do not close it.",
        *["Page 4"] * (BOX in markup),
    ]


@pytest.mark.parametrize(("end", "start"), [("Letters", "Sir, no."), ("Sell it.", "eBay will do.")])
def test_a_page_break_between_paragraphs_joins_nothing(end, start):
    assert (
        read(body(paragraph(run(end) + PAGE) + paragraph(run(start)))).text == f"{end}\n\n{start}"
    )


@pytest.mark.parametrize(("choice", "fallback"), [(BOX, BOX), ("<w:r><a/></w:r>", run("Page 4"))])
def test_what_is_stored_twice_is_read_once(choice, fallback):
    both = f"<c:Both xmlns:c='c'><c:Choice>{choice}</c:Choice><c:Fallback>{fallback}</c:Fallback>"
    assert read(body(paragraph(f"{both}</c:Both>"))).text == "Page 4"


def test_a_title_loses_its_deleted_words():
    words = f"{run('Do ')}<w:del><w:r><w:delText>not </w:delText></w:r></w:del>{run('sell')}"
    assert read(body(paragraph(words, "<w:pStyle w:val='Title'/>"))).source.title == "Do sell"


@pytest.mark.parametrize(
    "part",
    [
        "<html><head><title>Part</title></head><p>Keep it.</p></html>",
        r"{\rtf1 Keep it.\par}",
        "MIME-Version: 1.0\nContent-Type: text/html\n\n<p>Keep it.</p>",
        "Keep it.",
        body(paragraph(run("Keep it."))),
        "\ufeff{\\rtf1 Keep it.}",
        "Content-type: text/html\r\nMime-Version: 1.0\r\n\r\n<p>Keep it.</p>",
        f"<w:document {nsdecls('w')}><w:body>{paragraph(run('Keep it.'))}</w:body></w:document>",
    ],
    ids=["HTML", "RTF", "MHT", "text", "Word", "marked RTF", "other MHT", "XML"],
)
def test_an_embedded_part_is_read_in_place(part):
    markup = f"{paragraph(run('Sir,'))}<w:altChunk r:id='part'/>{paragraph(run('Ann'))}"
    assert read(body(markup, part=part)).text == "Sir,\n\nKeep it.\n\nAnn"


def test_an_embedded_page_keeps_its_own_encoding():
    part = "<html><meta charset='iso-8859-2'><p>Łódź.</p>".encode("iso-8859-2")
    assert read(body("<w:altChunk r:id='part'/>", part=part)).text == "Łódź."


def test_a_word_file_that_was_inserted_as_an_object_follows_its_paragraph():
    inserted = "<OLEObject Type='Embed' ProgID='Word.Document.12' r:id='part'/>"
    markup = paragraph(f"{run('Sir,')}<w:r><w:object>{inserted}</w:object></w:r>")
    assert read(body(markup, part=body(paragraph(run("Keep it."))))).text == "Sir,\n\nKeep it."


def test_strict_files_and_those_with_macros_are_read():
    strict = "http://purl.oclc.org/ooxml/wordprocessingml/main"
    markup = (
        f"<w:document xmlns:w='{strict}'><w:body>{paragraph(run('Yes.'))}</w:body></w:document>"
    )
    assert article_from_bytes(replacing(BODY, markup), "a.docm").text == "Yes."


def test_a_quote_style_marks_a_quotation_whatever_its_id():
    word = docx.Document()
    word.styles["Quote"].style_id = "Zitat"
    for text, style in [("Al wrote:", None), ("No.", "Quote"), ("Never.", "Intense Quote")]:
        word.add_paragraph(text, style)
    word.add_paragraph("He is wrong.")
    document = read(saved(word))
    assert [document.text[slice(*span)] for span in document.quoted] == ["No.\n\nNever."]
