import json

import pytest
from article_files import PARAGRAPHS, TITLE, article_docx, article_html, article_pdf

from stancetree import InputError, Result
from stancetree.readers.articles import article_from_bytes
from stancetree.records.result import Source
from stancetree.render.text import render_text

pytestmark = pytest.mark.models

CLAIM = "City buses should be free"


@pytest.fixture(scope="module")
def cited(detector):
    return detector.explain(CLAIM, article_from_bytes(article_pdf(), "buses.pdf"), sentences=9)


def test_each_quotation_has_its_page(cited):
    turn = cited.text.index("Fares bring in")  # the last sentence that starts on the first page
    quotations = cited.evidence + cited.counter_evidence
    assert {quotation.page for quotation in quotations} == {1, 2}
    assert all(found.page == (1 if found.start <= turn else 2) for found in quotations)


def test_the_report_cites_the_source_and_the_page(cited):
    report = render_text(cited)
    assert f"Source: {TITLE} · buses.pdf · {cited.source.words} words" in report
    assert f"of {len(cited.units)}, page {cited.evidence[0].page}" in report


def test_a_notebook_shows_the_report(cited):
    assert "buses.pdf" in cited._repr_html_()


def test_a_stored_result_opens_again(cited):
    stored = json.loads(json.dumps(cited.to_dict()))
    assert Result.from_dict(stored) == cited
    with pytest.raises(InputError, match="not a whole result"):
        Result.from_dict({**stored, "source": "buses.pdf"})


def test_a_string_is_counted_and_is_never_taken_for_a_path_or_markup(detector, tmp_path):
    (path := tmp_path / "a.txt").write_text(PARAGRAPHS[0])
    for text in (str(path), "<html><p>Keep the *fares*.</p></html>"):
        result = detector.explain(CLAIM, text)
        assert (result.text, result.source) == (text, Source(words=len(text.split())))


def test_a_teaser_is_flagged_once_wherever_it_came_from(detector):
    teaser = [*PARAGRAPHS, "Subscribe to continue reading."]
    for article in (" ".join(teaser), article_from_bytes(article_html(teaser).encode(), "a")):
        warnings = detector.explain("Green tea is healthy", article).warnings
        assert [notice.code for notice in warnings] == ["paywall"]


def test_the_commands_read_formats_from_standard_input(run):
    source = json.loads(run("explain", CLAIM, "--format", "json", stdin=article_docx()).out)[
        "source"
    ]
    assert (source["location"], source["title"]) == (None, TITLE)
    parsed = json.loads(run("parse", "--format", "json", stdin=article_pdf()).out)
    assert PARAGRAPHS[1] in parsed["text"]


def test_given_edus_are_plain_text(run):
    found = json.loads(run("parse", "--edus", "--format", "json", stdin=b"# We\nleft.").out)
    assert [edu["text"] for edu in found["edus"]] == ["# We", "left."]
    assert "is a PDF" in run("parse", "--edus", stdin=article_pdf()).err
