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
        (f"<div class='more'>{OTHER}</div>", []),
        (f"<aside>{OTHER}</aside>", []),
    ],
    ids=["another story", "another container", "an aside"],
)
def test_only_another_story_is_warned_of(after, codes):
    document = read(article_html(after=after))
    assert document.text == TEXT
    assert [warning.code for warning in document.warnings] == codes


TEASERS = "".join(
    f"<div class='tile'><h3><a href='/{n}'>Ferry news {n}</a></h3><p>Pier {n} is shut.</p></div>"
    for n in range(4)
)


@pytest.mark.parametrize(
    "clutter",
    [
        "<ul><li><a href='/a'>The harbour will be dredged.</a><li><a href='/b'>Pier shut.</a></ul>",
        "<p class='photo-credit'>A crowd asks for free buses. (Al Roe)</p>",
    ],
)
def test_links_and_captions_inside_the_article_are_left_out(clutter):
    assert read(page(f"<article>{BODY}{clutter}</article>")).text == "\n\n".join(PARAGRAPHS)


@pytest.mark.parametrize(
    "ending",
    [
        "Vote no <time>in May</time>, as Al does.",
        "Vote <button>no</button> in May, as <span class='author'>Al</span> does.",
        "Vote <q>no</q> in May, as Al does.",
        "<a href='/a'>Vote no in May, as Al does</a>.",
    ],
)
def test_a_sentence_keeps_all_its_words(ending):
    text = read(article_html([*PARAGRAPHS, ending])).text
    assert text == f"{TEXT}\n\nVote no in May, as Al does."


@pytest.mark.parametrize(
    ("after", "codes"),
    [
        ("<div class='pager'>Page 1 of 3</div>", ["more_pages"]),
        ("<nav><a href='/fares/2/'>Next page</a></nav>", ["more_pages"]),
        ("<a rel='next' href='/harbour'>Next story</a><p>Page 1 of 1</p>", []),
        ("<p>You must be logged in to post a comment.</p>", []),
        (TEASERS, []),
    ],
    ids=["count", "link", "next story", "comments", "teasers"],
)
def test_what_follows_an_article(after, codes):
    document = read(article_html(after=after))
    assert (document.text, [warning.code for warning in document.warnings]) == (TEXT, codes)


def test_a_list_of_articles_is_warned_of():
    [warning] = read(page(f"<main><h1>News</h1>{TEASERS}</main>")).warnings
    assert warning.code == "index_page"


@pytest.mark.parametrize("tag", ["article", "div"])
def test_only_the_first_of_two_stories_is_read(tag):
    stories = [f"<h1>{TITLE}</h1>{BODY}", f"<h1>Harbour</h1>{OTHER * 4}"]
    document = read(page("".join(f"<{tag} class='tale'>{story}</{tag}>" for story in stories)))
    assert document.text.endswith(PARAGRAPHS[-1])
    assert [warning.code for warning in document.warnings] == ["text_left_out"]


def test_the_headline_is_cited_and_not_the_section():
    html = page(f"<h1>Opinion</h1><article><h2>{TITLE}</h2>{BODY}</article>")
    assert read(html).source.title == TITLE


POST = "<p>Scrap the fares!</p>— Al Roe (@al) <a href='https://a.example/1'>May 3, 2019</a>"
SIGNED = ["Scrap the fares!\n\n— Al Roe (@al) May 3, 2019"]


@pytest.mark.parametrize(
    ("inset", "quoted"),
    [
        (
            "<blockquote>No.</blockquote><blockquote><p>Not now.</p></blockquote>",
            ["No.", "Not now."],
        ),
        (f"<figure class='embed'><blockquote lang='en'>{POST}</blockquote></figure>", SIGNED),
        (f"<div class='social'><div class='tweet'>{POST}</div></div>", SIGNED),
        (f"<blockquote>“{PARAGRAPHS[1][:40]}”</blockquote>", []),
    ],
    ids=["blocks", "post", "post in a div", "pull quote"],
)
def test_quotations_are_marked(inset, quoted):
    document = read(page(f"<article>{BODY}{inset}<p>{ENDING}</p></article>"))
    assert [document.text[slice(*span)] for span in document.quoted] == quoted


def test_an_article_that_is_only_indented_is_no_quotation():
    assert read(page(f"<article><blockquote>{BODY}</blockquote></article>")).quoted == ()
