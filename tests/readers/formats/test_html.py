import pytest
from article_files import PARAGRAPHS, TEXT, TITLE, article_html, page

from stancetree import InputError
from stancetree.readers.articles import article_from_bytes
from stancetree.records.result import Source

ACCENTED = "“Café prices rose by €2,” said Zoë – and nobody minded."


def read(html, encoding="utf-8"):
    return article_from_bytes(html.encode(encoding, "xmlcharrefreplace"), "a.html")


def test_the_article_is_cited_and_comments_are_left_out():
    head = (
        "<meta name='author' content='Ann Lee'>"
        "<meta property='article:published_time' content='2024-03-05T08:00:00Z'>"
    )
    comments = "<div id='comments'><p>What nonsense. Buses should of course be free.</p></div>"
    document = read(article_html(head=head, after=comments))
    assert document.text == TEXT
    assert document.source == Source("a.html", TITLE, "Ann Lee", "2024-03-05", len(TEXT.split()))


@pytest.mark.parametrize(
    "html",
    [
        page("<article><p>Free buses are a <em>mistake</em>.</p><p>Keep the fares.</p></article>"),
        page("<div><p>Free buses are a\nmis&shy;take.</p><p>Keep the fares.</p></div>"),
        page("<div>Free buses are a mistake.<br><br>Keep the fares.</div>"),
        "<p>Free buses are a mistake.<sup><a href='#n'>1</a></sup></p><p>Keep the fares.</p>",
        "<html><body><pre>Free buses are\na mistake.\n\nKeep the fares.</pre></body></html>",
        "<html><p>Free buses are a mistake.&#1;</p></body></html><p>Keep the fares.</p>",
        "<HTML><BODY><P>Free buses are a mistake.<P HIDDEN>Scrap them.<P>Keep the fares.",
    ],
)
def test_a_short_article_comes_whole_and_alone(html):
    document = read(html)
    assert (document.text, document.warnings) == (
        "Free buses are a mistake.\n\nKeep the fares.",
        (),
    )


def test_an_article_that_a_script_would_reveal_is_read():
    body = "".join(f"<p>{paragraph}</p>" for paragraph in PARAGRAPHS)
    assert PARAGRAPHS[-1] in read(f"<html><body><div hidden id='S:0'>{body}</div></body>").text


@pytest.mark.parametrize(
    ("encoding", "declared"),
    [
        ("utf-8", ""),
        ("utf-16", "utf-8"),
        ("cp1252", "ISO-8859-1"),
        ("cp1252", ""),
        ("iso8859-15", "iso-8859-15"),
        ("mac-roman", "macintosh"),
        ("utf-8", "nonsense"),
    ],
)
def test_charsets(encoding, declared):
    html = article_html([ACCENTED, *PARAGRAPHS], head=f"<meta charset='{declared}'>")
    assert ACCENTED in read(html, encoding).text


def test_tags_that_are_never_closed_lose_nothing():
    body = "".join(f"<div><p>This is point {n} against free buses.</p>" for n in range(400))
    assert read(page(f"<article>{body}")).text.endswith("point 399 against free buses.")


@pytest.mark.parametrize(
    ("html", "cause"),
    [
        ("<html><body><div id='app'></div><script>start()</script></body></html>", "no article"),
        ("<html><body><ul>" + "<li><a href='/a'>Is the bridge safe?</a>" * 9, "no article"),
        ("<html><body><h1>Gallery</h1><img src='a.png'></body></html>", "no article"),
        ("<html>" + "<div>Fares." * 3000, "too deeply"),
        ("<html>" + "<br>" * 500_001, "500,000 tags"),
        ("<html><p>" + "Fares. " * 300_000, "limit of 2,000,000"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals(html, cause):
    with pytest.raises(InputError, match=cause):
        read(html)


def test_struck_out_words_are_not_read():
    struck = "<s>not</s> <strike>ever</strike> <b style='text-decoration: line-through'>all</b>"
    assert read(page(f"<p>Buses should {struck} be free.</p>")).text == "Buses should be free."


BODY = "".join(f"<p>{paragraph}</p>" for paragraph in PARAGRAPHS)
ENDING = "So the council should vote no."
OTHER = "<p>The harbour will be dredged in May, and the ferry will not sail for a week.</p>" * 5


@pytest.mark.parametrize(
    ("first", "later"),
    [
        ("<div class='article-body'>{}</div>",) * 2,
        ("<div class='entry-content'>{}</div>", "<div class='entry-content more'>{}</div>"),
        ("<div class='row'><div class='story-body'>{}</div></div>",) * 2,
        ("<article><h1>Fares</h1>{}</article>", "<article>{}</article>"),
    ],
)
def test_an_article_that_adverts_cut_up_is_read_whole(first, later):
    parts = [
        first.format(BODY),
        later.format("<h4>What next</h4><p>Fares pay for the night buses.</p>"),
        later.format(f"<p>{ENDING}</p>"),
    ]
    body = "<div class='ad'>Advertisement</div>".join(parts)
    document = read(page(f"<main>{body}<div id='comments'>{later.format(OTHER)}</div></main>"))
    whole = [*PARAGRAPHS, "What next", "Fares pay for the night buses.", ENDING]
    assert document.text.removeprefix("Fares\n\n").split("\n\n") == whole
    assert document.warnings == ()


@pytest.mark.parametrize(
    ("after", "codes"),
    [
        (f"<article><h2>Harbour</h2>{OTHER}</article>", ["text_left_out"]),
        (f"<div class='more'>{OTHER}</div>", ["text_left_out"]),
        (f"<aside>{OTHER}</aside>", []),
    ],
    ids=["another story", "another container", "an aside"],
)
def test_prose_that_is_left_out_is_warned_of(after, codes):
    document = read(page(f"<article>{BODY}</article>{after}"))
    assert document.text == "\n\n".join(PARAGRAPHS)
    assert [warning.code for warning in document.warnings] == codes
