"""A web page's article, as trafilatura finds it, and the signs that the page is not just that."""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from lxml.html import HtmlElement

from stancetree.errors import InputError
from stancetree.readers.formats.blocks import Block, as_document
from stancetree.readers.formats.html_repairs import kind_of, repair
from stancetree.readers.formats.markup import blocks_of, drop, paragraphs_of, parse_html, words_of
from stancetree.readers.paywalls import check_page
from stancetree.records.document import Document
from stancetree.records.result import Notice, Source
from stancetree.text.limits import check_length
from stancetree.text.sentences import squeeze

_PROSE = re.compile(r"\w[.!?…]+[\"'”’)]*(?:\s|$)|[。！？]|.{120}")
_STORY = "[count(.//p) > 1][string-length(normalize-space()) > 200]"
_LATER_STORIES = (
    "following::*[self::article or @class][not(ancestor::aside or ancestor::article)]"
    f"[descendant::*[self::h1 or self::h2 or self::p[string-length() > 80]][1][not(self::p or a)]]"
    f"[self::article or .//h1]{_STORY}"
)
_PAGE_COUNT = re.compile(r"(?im)^(?:\S+ ){0,3}page \d+ ?(?:of|/) ?(?!1\b)\d+(?: \S+){0,6}$")
_NEXT_LINKS = "//*[@rel='next']/@href | //a[starts-with(normalize-space(), 'Next')]/@href"
_SECOND_PAGE = re.compile(r"(?i)(?:[?&/](?:page|pg)[=/]?|/)2/?(?:$|[&#])")
_TELLING_LETTERS = 20  # fewer may recur by chance
_DOUBTS = {
    "text_left_out": "The page holds another story too, which was not read. Check that the right "
    "one was.",
    "more_pages": "The article seems to go on over several pages, and only this one was read. "
    "Paste its whole text instead.",
    "index_page": "This seems to be a list of articles, and not one of them. Check the address.",
}


def read_html(html: str, name: str) -> Document:
    tree = parse_html(html, name)
    check_length(int(tree.xpath("string-length(normalize-space(//body))")), "article")
    links = {*map(words_of, tree.iter("a"))}
    is_paged = any(map(_SECOND_PAGE.search, tree.xpath(_NEXT_LINKS))) or any(
        _PAGE_COUNT.match(piece) for piece in paragraphs_of(tree)
    )
    headline = _headline(tree)
    drop(tree, others := _other_stories(headline))
    source = _source(tree, headline)
    repair(tree)
    paragraphs = _main_text(tree)
    drop(tree, tree.xpath("//head | //script | //noscript"))
    shown = blocks_of(tree)
    around = "\n\n".join(block.text for block in shown)
    notices = check_page("\n\n".join(paragraphs), name, title=source.title or "", around=around)
    if not (prose := {piece for piece in set(paragraphs) - links if _PROSE.search(piece)}):
        raise InputError(
            f"{name} has no article. If a browser shows one, save that page or paste its text.",
            "no_article",
        )
    teasers = set(_teasers(shown, links))
    is_index = len(teasers) > 2 and len(prose & teasers) > 0.7 * len(prose)
    found = zip(_DOUBTS.items(), (others, is_paged, is_index), strict=True)
    doubts = (Notice(*doubt) for doubt, is_found in found if is_found)
    return as_document(_with_quotations(paragraphs, shown), source, *notices, *doubts)


def _main_text(tree: HtmlElement) -> list[str]:
    from trafilatura import bare_extraction, settings

    options = settings.Extractor(comments=False)
    # Below this size trafilatura gives up on a short article, and returns the whole page.
    options.min_extracted_size = 1
    found = bare_extraction(tree, options=options)
    return paragraphs_of(found.body) if isinstance(found, settings.Document) else []


def _source(tree: HtmlElement, headline: HtmlElement | None) -> Source:
    warnings.filterwarnings("ignore", "SOCKS support in urllib3")  # for a downloader we never use
    from trafilatura import extract_metadata, settings

    # A wider search takes any date, such as the copyright's, for the article's.
    found = extract_metadata(tree, date_config=settings.set_date_params(extensive=False))
    source = Source(None, found.title, found.author, found.date)
    # Trafilatura takes a lone h1 for the title, even if it names the site or the section.
    if headline is not None and found.title in set(map(words_of, tree.iter("h1"))):
        return replace(source, title=words_of(headline))
    return source


def _headline(tree: HtmlElement) -> HtmlElement | None:
    """Prefer a heading that the page's title repeats, and then one in an article."""
    title = squeeze(tree.findtext(".//title", ""))

    def rank(heading: HtmlElement) -> tuple[bool, bool, bool, int]:
        words, is_inside = words_of(heading), bool(heading.xpath("ancestor::article"))
        is_named = 3 * len(words) > len(title) and words in (
            title if is_inside else title[: len(words)]
        )
        return is_named and is_inside, is_named, heading.tag == "h1", is_inside

    return max(filter(words_of, tree.iter("h1", "h2")), key=rank, default=None)


def _other_stories(headline: HtmlElement | None) -> list[HtmlElement]:
    """Find what is built like the headline's story, and follows it under a headline of its own."""
    stories = [] if headline is None else headline.xpath(f"ancestor::*{_STORY}[1]")
    return [
        other
        for inner in stories
        for story in inner.xpath("ancestor-or-self::article[1]") or [inner]
        for other in story.xpath(_LATER_STORIES)
        if kind_of(other) == kind_of(story)
    ]


def _teasers(shown: list[Block], links: set[str]) -> Iterator[str]:
    """Yield the first prose under each linked headline."""
    is_headed = False
    for text, _ in shown:
        if text in links:
            is_headed = is_headed or " " in text
        elif is_headed and _PROSE.search(text):
            is_headed = False
            yield text


def _with_quotations(paragraphs: list[str], shown: list[Block]) -> Iterator[Block]:
    """Look each paragraph up in the page, since trafilatura does not mark every quotation."""
    places = {_letters(text): quotation for text, quotation in shown if quotation}
    places |= {_letters(text): 0 for text, quotation in shown if not quotation}
    wholes: defaultdict[int, list[str]] = defaultdict(list, {0: []})
    for text, quotation in shown:
        wholes[quotation].append(_letters(text))
    texts = {quotation: "".join(pieces) for quotation, pieces in wholes.items()}
    # An old page may indent its whole article as a quotation.
    has_author = any(_PROSE.search(text) and places.get(_letters(text)) == 0 for text in paragraphs)
    for text in paragraphs:
        place = places.get(letters := _letters(text))
        # The author's text comes first, and so claims a pull quote that repeats it.
        if place != 0 and len(letters) > _TELLING_LETTERS:
            place = next((n for n in (0, place or 0, *texts) if letters in texts[n]), 0)
        yield Block(text, (place or 0) * has_author)


def _letters(text: str) -> str:
    return re.sub(r"\W+", "", text).lower()
