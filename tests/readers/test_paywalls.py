import pytest
from article_files import PARAGRAPHS, TEXT, article_html, page

from stancetree import InputError
from stancetree.readers.articles import article_from_bytes
from stancetree.readers.paywalls import paywall_warnings

TEASER = PARAGRAPHS[0]
INTERSTITIALS = [
    ("paywall", [TEASER, "Subscribe to continue reading."]),
    ("paywall", [TEASER, "This article is for subscribers only. Already a member? Sign in."]),
    ("paywall", ["You’ve reached your limit of free articles this month.", "Plans start at $2."]),
    ("paywall", [f"{TEASER} To read the full story, please log in."]),
    ("paywall", [TEASER, "This post is for paid subscribers"]),
    ("paywall", [TEASER, "Create a free account to keep reading"]),
    ("paywall", ["Please sign in with your university account to access this resource."]),
    ("paywall", ["Login required", "To view this document, please log in."]),
    ("paywall", ["Your session has expired. Log in to continue."]),
    (
        "consent_wall",
        [
            "We value your privacy",
            "We and our 412 partners store and access information on your device. "
            "Some of them rely on legitimate interest.",
            "Accept all",
        ],
    ),
    ("consent_wall", ["Before you continue", "We use cookies and data to deliver our services."]),
    ("error_page", ["404", "The story may have been moved. Try the home page."]),
    ("error_page", ["Oops! We can’t find that page."]),
    ("error_page", ["Sorry, the page you were looking for doesn't exist."]),
    ("error_page", ["503 Service Unavailable", "No server is available to handle this request."]),
    ("error_page", ["Access Denied", "Reference #18.2d351ab8"]),
    ("error_page", ["Verifying you are human. This may take a few seconds."]),
    ("error_page", ["Please enable JS and disable any ad blocker"]),
]
ARTICLES = [
    ["Free buses are a mistake."],
    ["Sign in with a thumbprint, the council tells bus riders. It should think again about that."],
    ["https://example.org/buses says that fares must stay."],
    ["Nobody likes to be told “Subscribe to continue reading.” Paywalls should go."],
    ["Readers who must subscribe to continue reading simply leave. Paywalls should go."],
    [
        "Access denied",
        "Wheelchair users cannot board half of the buses in this city. "
        "The council has known for years, and it must act now.",
    ],
    ["We use cookies to bribe the children. It works, and schools should do the same."],
    ["You’ve hit the limit of our patience. The council should resign."],
    ["Keep the fares.", "Log in to view the full story’s comments."],
    ["404 people signed the petition. The council should listen."],
    ["The site is unavailable for housing. The council should build a park there."],
    ["Something went wrong when fares were scrapped. Bring them back."],
    ["You should keep your fares. Our buses need them."],
    ["Keep the fares.", "Sign up for our newsletter. Subscribe for unlimited access."],
]


def read(paragraphs, **options):
    body = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
    return article_from_bytes(page(f"<main>{body}</main>", **options).encode(), "a.html")


def refusal(html):
    with pytest.raises(InputError) as refused:
        article_from_bytes(html.encode(), "a.html")
    return refused.value.code


@pytest.mark.parametrize(("code", "paragraphs"), INTERSTITIALS)
def test_a_wall_is_refused_as_a_page_and_flagged_as_text(code, paragraphs):
    with pytest.raises(InputError, match="not the article") as refused:
        read(paragraphs)
    assert refused.value.code == code
    assert [warning.code for warning in paywall_warnings("\n\n".join(paragraphs))] == [code]


@pytest.mark.parametrize("paragraphs", ARTICLES)
def test_a_short_article_passes(paragraphs):
    document = read(paragraphs)
    assert paragraphs[0] in document.text
    assert [*document.warnings, *paywall_warnings(document.text)] == []


def test_a_notice_outside_the_article_counts_unless_it_is_hidden():
    notice = "<div class='modal' {}><h2>Subscribe to read the full story</h2></div>"
    assert refusal(article_html([TEASER], after=notice.format(""))) == "paywall"
    hidden = article_html([TEASER], after=notice.format("style='display: none'"))
    assert article_from_bytes(hidden.encode(), "a.html").warnings == ()


def test_a_long_teaser_is_read_with_a_warning():
    [warning] = read([TEXT, "Subscribe to continue reading."]).warnings
    assert warning.code == "paywall"


@pytest.mark.parametrize(
    "notice", ["Already a member? Log in.", "One moment while we verify access."]
)
def test_a_printed_teaser_is_warned_of(notice):
    assert [warning.code for warning in paywall_warnings(f"{TEXT}\n\n{notice}")] == ["paywall"]


def test_a_page_that_is_an_error_only_by_its_title_is_read_with_a_warning():
    [warning] = read([TEASER], title="404 Not Found").warnings
    assert warning.code == "error_page"


def test_an_error_page_that_advertises_other_stories_is_refused():
    with pytest.raises(InputError, match="error page"):
        read(["That page could not be found.", TEASER], title="Page not found | Gazette")


@pytest.mark.parametrize(
    "text",
    [
        " HTTPS://example.org/buses?a=1\n",
        "<http://example.org/a>",
        "www.example.org",
        "example.org/opinion/buses",
        "https://example.org/a\nhttps://example.org/b",
    ],
)
def test_an_address_is_not_the_article(text):
    [warning] = paywall_warnings(text)
    assert warning.code == "only_url"
