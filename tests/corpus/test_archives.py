import random
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from article_files import article_docx, article_html, article_pdf
from download_files import (
    LAYOUTS,
    OUTLET,
    SECTION,
    STORIES,
    TEXT_LAYOUTS,
    WORDS,
    as_bytes,
    nexis_text,
    nexis_word,
    proquest_text,
    ris,
    rtf,
)

from stancetree import InputError
from stancetree.corpus import archives
from stancetree.corpus.archives import download_from_bytes
from stancetree.corpus.archives.clippings import Clipping
from stancetree.corpus.archives.dates import date_in

WHOLE = [
    Clipping("\n\n".join(s.paragraphs), s.title, OUTLET, s.author, f"2021-03-{s.day:02}", SECTION)
    for s in STORIES
]
TEXTS = [clipping.text for clipping in WHOLE]


def clippings(content):
    download = download_from_bytes(as_bytes(content), "download")
    return download.clippings if download else []


@pytest.mark.parametrize("language", WORDS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_article_has_its_fields_and_none_in_its_text(layout, language):
    assert clippings(layout(language)) == WHOLE


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("layout", TEXT_LAYOUTS)
def test_windows_saves_the_same_download(layout, encoding):
    assert clippings(layout().replace("\n", "\r\n").encode(encoding)) == WHOLE


@pytest.mark.parametrize("ending", ["\r", "\r\r\n"])
@pytest.mark.parametrize("layout", TEXT_LAYOUTS)
def test_other_line_endings_keep_the_blank_lines(layout, ending):
    assert clippings(layout().replace("\n", ending)) == WHOLE


def test_ris_survives_a_word_processor():
    assert clippings(ris().replace("AU  -", "AU \xa0–")) == WHOLE


@pytest.mark.parametrize("layout", [nexis_text, nexis_word, proquest_text])
def test_labels_in_an_unknown_language_stay_out_of_the_text(layout, monkeypatch):
    finnish = (
        "{n} of 3 DOCUMENTS|March {d}, 2021|Kirjoittaja|Osasto|Pituus|words|Ladattu|Runko"
        "|Asiakirjan loppu|Koko teksti|Tekijä|Julkaisun nimi|Julkaisupäivä"
    )
    monkeypatch.setitem(WORDS, "fi", finnish)
    assert [clipping.text for clipping in clippings(layout("fi"))] == TEXTS


def assert_no_part_passes_for_whole(cuts):
    """Each longer cut keeps at least as many articles, and only the last may be broken."""
    kept = 0
    for data in cuts:
        found = clippings(data)
        texts = [clipping.text for clipping in found if not clipping.is_cut]
        assert texts == TEXTS[: len(texts)], data[-80:]
        assert len(found) - 1 <= len(texts) >= kept, data[-80:]
        kept = len(texts)
    assert kept >= 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("layout", TEXT_LAYOUTS)
def test_a_download_that_is_cut_keeps_its_whole_articles(layout, encoding):
    data = layout().encode(encoding)
    ends = sorted(random.Random(0).sample(range(len(data) // 3, len(data)), 60))
    assert_no_part_passes_for_whole(data[:end] for end in ends)


def test_a_word_download_that_is_cut_keeps_its_whole_articles():
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as packed:
        packed.writestr(
            "word/document.xml", ZipFile(BytesIO(nexis_word())).read("word/document.xml")
        )
    data = file.getvalue()
    assert_no_part_passes_for_whole(data[:end] for end in range(len(data) // 2, len(data), 3))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_damage_is_read_or_refused_and_never_crashes(layout):
    chance, data = random.Random(1), as_bytes(layout())
    for _ in range(40):
        start, other = chance.randrange(len(data)), chance.randrange(len(data))
        patch = chance.choice([b"", chance.randbytes(9), data[other : other + 200]])
        try:
            found = clippings(data[:start] + patch + data[start + chance.randrange(200) :])
        except InputError:
            continue
        assert len(found) <= 5


@pytest.mark.parametrize(
    "content",
    [
        article_docx(),
        article_html(),
        article_pdf(),
        "Leaked\n\nDocument 1 of 3\n\nIt says little.\n\nDocument 2 of 3\n\nNOTE: so does this.",
        "Wine\n\nBody\n\nIt has plenty.\n\nEnd of Document",
        f"A letter\n\n{'_' * 60}\n\nAuthor: Ann Example\n\nI searched ProQuest.\n\n{'_' * 60}",
        "TY  - THANKS for reading.",
    ],
    ids=range(7),
)
def test_an_article_is_not_taken_for_a_download(content):
    assert clippings(content) == []


@pytest.mark.parametrize("layout", [nexis_text, nexis_word])
def test_a_download_has_a_limit_of_its_own(layout, monkeypatch):
    monkeypatch.setattr(archives, "LARGEST_DOWNLOAD", len(as_bytes(layout())) - 1)
    with pytest.raises(InputError, match="100 MB for a download"):
        clippings(layout())


@pytest.mark.parametrize(
    ("line", "date"),
    [
        ("April 18, 1999, Sunday, Final Edition", "1999-04-18"),
        ("1er décembre 2011", "2011-12-01"),
        ("martes, 7 de enero de 2020", "2020-01-07"),
        ("Star ; Toronto [Toronto]. 04 Sept 2022: A.16.", "2022-09-04"),
        ("2020 年 1 月 7 日", "2020-01-07"),
        ("25.12.2020", "2020-12-25"),
        *(
            (vague, None)
            for vague in ("03/04/2020", "March 2020", "February 30, 2020", "Top 10 2020")
        ),
    ],
)
def test_a_date_line_is_read_and_never_guessed(line, date):
    assert date_in(line) == date


def test_factivas_rtf_is_not_taken_for_one_article():
    story = "Trams\nTrams are good.\nDocument VALLEY0020210304eh3400001\n"
    assert clippings(rtf(story)) == []
    with pytest.raises(InputError, match="as HTML"):
        clippings(rtf(story * 2))
