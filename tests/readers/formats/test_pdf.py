import shutil
import sys
import zlib

import pytest
from article_files import PARAGRAPHS, SCAN, TEXT, TITLE, article_pdf, line, lines, pdf, wrapped

from stancetree import InputError
from stancetree.readers.articles import article_from_bytes
from stancetree.readers.formats import pdf as pdf_reader
from stancetree.readers.formats.hyphens import LineJoiner
from stancetree.records.result import Source

BODY = "\n\n".join(PARAGRAPHS)
LOCK = (
    f"/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 "
    f"/O <{'ab' * 32}> /U <{'cd' * 32}> >>"
)


def read(data):
    return article_from_bytes(data, "a.pdf")


def indented(texts, y=100, x=72, step=12):
    return "".join(
        line(text.strip(), y + step * n, x=x + 6 * (len(text) - len(text.lstrip())))
        for n, text in enumerate(texts)
    )


def test_running_heads_go_and_sentences_cross_pages():
    body = wrapped(PARAGRAPHS)
    pages = [
        line(f"The Gazette, page {n + 1} of 4", 60)
        + lines(body[7 * n : 7 * n + 7])
        + line(f"- {n + 1} -", 720, x=300)
        for n in range(4)
    ]
    document = read(pdf(*pages))
    assert document.text == BODY
    for number, text in enumerate(body):
        assert not text or document.page_at(BODY.index(text)) == number // 7 + 1


@pytest.mark.parametrize("step", [12, 24])
def test_indents_mark_paragraphs_in_two_columns(step):
    body = wrapped(PARAGRAPHS, width=38, indent="   ")
    columns = indented(body[:16], step=step) + indented(body[16:], x=320, step=step)
    assert read(pdf(columns)).text == BODY


def test_a_footnote_does_not_cut_a_sentence():
    first = lines(["Fares bring in a third of the budget, and the"])
    note = line("1 By the accounts for last year.", 700, size=8)
    document = read(pdf(first + note, lines(["council cannot spare them."])))
    sentence = "Fares bring in a third of the budget, and the council cannot spare them."
    assert document.text == f"1 By the accounts for last year.\n\n{sentence}"
    assert [document.page_at(document.text.index(word)) for word in ("Fares", "spare")] == [1, 2]


def test_headings_keep_their_places_and_changing_running_heads_go():
    parts = {"Costs": PARAGRAPHS[1], "Riders": PARAGRAPHS[2], "Verdict": PARAGRAPHS[4]}
    pages = (
        line(f"{heading} {41 + n}", 70) + line(heading, 110, size=16) + lines(wrapped([text]), 130)
        for n, (heading, text) in enumerate(parts.items())
    )
    assert read(pdf(*pages)).text == "\n\n".join(map("\n\n".join, parts.items()))


def test_text_that_merely_recurs_or_is_a_number_stays():
    pages = [lines(["Keep the fares.", "", "They have not risen since"]), lines(["2020."])]
    text = read(pdf(*pages, lines(["Keep the fares."]))).text
    assert text.count("Keep the fares.") == 2
    assert "since 2020." in text


@pytest.mark.parametrize(("x", "every", "apart"), [(40, 1, False), (40, 1, True), (520, 5, False)])
def test_line_numbers_in_a_margin_go(x, every, apart):
    body = wrapped(PARAGRAPHS)
    numbers = [line(f"{n}", 100 + 12 * n, x=x) * (n % every == 0) for n in range(1, len(body))]
    texts = [lines([text], 100 + 12 * n) for n, text in enumerate(body[:-1], start=1)]
    rows = zip(*((numbers, texts) if x < 72 else (texts, numbers)), strict=True)
    assert read(pdf("".join([*numbers, *texts] if apart else map("".join, rows)))).text == BODY


def test_numbers_that_start_or_end_lines_of_text_stay():
    texts = ["They bought", "1 bus in May and then", "2 more, for route 7", "and for route 8"]
    assert read(pdf(lines(texts))).text.split() == " ".join(texts).split()


@pytest.mark.parametrize("header", ["05/03/2024, 08:00 Fares", "Fares https://a.example/1"])
def test_a_browsers_header_goes_however_close_the_text_is(header):
    assert read(pdf(line(header, 22, size=8) + lines(wrapped(PARAGRAPHS), 33))).text == BODY


def test_a_page_on_its_side_is_read():
    drawn = (
        line(text, 700, x=100 + 12 * n, turn="0 1 -1 0")
        for n, text in enumerate(wrapped(PARAGRAPHS))
    )
    assert read(pdf("".join(drawn), page_keys="/Rotate 90")).text == BODY


def test_hyphens_at_line_ends():
    texts = ["Cheap public trans-", "port helps low-", "income riders."]
    assert read(pdf(lines(texts))).text == "Cheap public transport helps low-income riders."


@pytest.mark.parametrize(
    ("broken", "elsewhere", "whole"),
    [
        ("house-|holds", "", "households"),
        ("Zan-|dervoort", "", "Zandervoort"),
        ("TRANS-|PORT", "", "TRANSPORT"),
        ("anti-|American", "", "anti-American"),
        ("1990-|95", "", "1990-95"),
        ("out-of-|town", "", "out-of-town"),
        ("co-|operate", "They co-operate.", "co-operate"),
        ("fare-|box", "The farebox.", "farebox"),
        ("sub\xad|sidy", "", "subsidy"),
        ("fares—|and", "", "fares—and"),
        ("fares -|and", "", "fares - and"),
    ],
)
def test_which_hyphens_belong_to_the_word(broken, elsewhere, whole):
    above, below = broken.split("|")
    assert LineJoiner(elsewhere).ending(above, below) + below == whole


@pytest.mark.parametrize(
    ("fields", "cited"),
    [
        (
            "/Title (Fares) /Author (Ann Lee) /CreationDate (D:20240305080000Z)",
            ["Fares", "Ann Lee"],
        ),
        ("/Title (Microsoft Word - draft3.docx) /Author (anonymous) /CreationDate (?)", []),
    ],
)
def test_properties_are_cited_unless_they_are_placeholders(fields, cited):
    document = read(pdf(lines(["Keep them."]), info=fields))
    assert document.source == Source("a.pdf", *cited, words=2)


def test_scanned_pages_are_named_and_blank_ones_are_not():
    document = read(
        pdf(lines(wrapped(PARAGRAPHS[:1])), SCAN, "", SCAN + lines(wrapped(PARAGRAPHS[1:])))
    )
    [warning] = document.warnings
    assert (document.text, warning.code) == (BODY, "scanned_pages")
    assert "(1 of 4: page 2)" in warning.message
    assert document.page_at(len(BODY) - 1) == 4


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (pdf(SCAN, SCAN + line("Scanned with a phone", 700)), "scanned_pdf"),
        (pdf(""), "scanned_pdf"),
        (pdf(lines(["Fares."]), trailer=LOCK), "encrypted_file"),
        (article_pdf()[:200], "bad_file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(data, code):
    with pytest.raises(InputError) as refused:
        read(data)
    assert refused.value.code == code


@pytest.mark.parametrize(
    ("limit", "value", "cause"),
    [
        ("MOST_SECONDS", 0.001, "expands past the limits"),
        ("LONGEST_ARTICLE", 500, "500 characters"),
    ],
)
def test_limits(monkeypatch, limit, value, cause):
    monkeypatch.setattr(pdf_reader, limit, value)
    with pytest.raises(InputError, match=cause):
        read(article_pdf())


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit on memory")
def test_a_stream_that_expands_past_the_memory_limit_is_refused(monkeypatch):
    monkeypatch.setattr(pdf_reader, "MOST_MEMORY", 200_000_000)
    assert read(article_pdf()).text == TEXT
    with pytest.raises(InputError, match="expands past the limits"):
        read(pdf(zlib.compress(b"0 0 1 1 re f\n" * 3_000_000, 1)))


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_pages_that_chromium_printed():
    from playwright.sync_api import sync_playwright

    body = "".join(f"<p>{paragraph}</p>" for paragraph in PARAGRAPHS)
    body = body.replace("budget.", "budget.<sup>12</sup>").replace(
        "subsidising", "sub&shy;si&shy;dis&shy;ing"
    )
    html = (
        "<style>h1 + p::first-letter { float: left; font-size: 3.4em; line-height: 1 }</style>"
        "<div style='position: fixed; top: 40%; rotate: -45deg; font-size: 60pt'>DRAFT</div>"
        f"<h1>{TITLE}</h1>{body}"
    )
    margin = dict.fromkeys(("top", "bottom", "left", "right"), "1in")
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        tab.set_content(html)
        printed = [
            tab.pdf(format=paper, margin=margin, display_header_footer=True)
            for paper in ("A4", "A6")
        ]
    one_page, several = map(read, printed)
    assert (one_page.text, one_page.source.title) == (TEXT, TITLE)
    assert several.text.split() == TEXT.split()
    assert several.page_at(len(several.text) - 1) > 1
