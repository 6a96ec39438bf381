"""A web page's article, without its menus, banners and readers' comments."""

import re
import warnings
from collections import Counter
from copy import deepcopy

from lxml.html import Element, HtmlElement

from stancetree.errors import InputError
from stancetree.readers.formats.html_parts import join_parts
from stancetree.readers.formats.markup import drop, paragraphs_of, parse_html
from stancetree.readers.paywalls import check_page
from stancetree.records.document import Document, count_words
from stancetree.records.result import Notice, Source
from stancetree.text.limits import check_length
from stancetree.text.sentences import squeeze

_FURNITURE = (
    "//*[self::nav or self::footer or @role='navigation' or @role='contentinfo']"
    "[not(.//article or .//main or .//h1)]"
)
_COOKIE_BANNERS = "//div[(@id | @class)[contains(., 'cookie')]][string-length() < 1000][not(.//h1)]"
_HIDDEN = "//body//*[@hidden or contains(translate(@style, ' ', ''), 'display:none')]"
_ASIDES = (
    "//body//*[self::aside or self::figcaption or self::dialog or (@id | @class)["
    "contains(., 'omment') and not(contains(., 'ommentary')) or contains(., 'sidebar')"
    " or contains(., 'related') or contains(., 'consent')]][not(.//h1 or .//main)]"
)
_SENTENCE_END = re.compile(r"\w[.!?…]+[\"'”’)]*(?:\s|$)")
_LONG_PARAGRAPH = 20
_MUCH_WORDS = 25
_MUCH_SHARE = 0.2


def read_html(html: str, name: str) -> Document:
    tree = parse_html(html, name)
    check_length(int(tree.xpath("string-length(normalize-space(//body))")), "article")
    shown = "\n\n".join(_shown(tree))
    # A hidden part that is longer than all the rest is the article, waiting for a script.
    drop(tree, (part for part in tree.xpath(_HIDDEN) if len(part.text_content()) < len(shown)))
    links = {squeeze(link.text_content()) for link in tree.iter("a")}
    body, source = _main_part(tree)
    text = "\n\n".join(paragraphs := paragraphs_of(body))
    if join_parts(tree, set(paragraphs), lambda piece: _is_prose(piece, links)):
        text = max(text, "\n\n".join(paragraphs_of(_main_part(tree)[0])), key=len)
    notices = check_page(text, name, title=source.title or "", around=shown)
    if not any(_is_prose(piece, links) for piece in body.itertext()):
        raise InputError(
            f"{name} has no article. If a browser shows one, save that page or paste its text.",
            "no_article",
        )
    return Document(text, source, warnings=(*notices, *_left_out(tree, text, links)))


def _shown(tree: HtmlElement) -> list[str]:
    """Return the paragraphs that a reader sees, in the article or around it."""
    copy = deepcopy(tree)
    drop(copy, copy.xpath(f"//head | //script | //noscript | {_HIDDEN} | {_FURNITURE}"))
    return paragraphs_of(copy)


def _left_out(tree: HtmlElement, text: str, links: set[str]) -> tuple[Notice, ...]:
    """Warn if `text` lacks much of the page's prose. This takes the asides out of `tree`."""
    drop(tree, [*tree.xpath(_ASIDES), *tree.xpath(_COOKIE_BANNERS)])
    prose = " ".join(piece for piece in _shown(tree) if _is_prose(piece, links)).split()
    # By words, since trafilatura may cut or trim a paragraph that it keeps.
    missing = (Counter(prose) - Counter(text.split())).total()
    if missing < max(_MUCH_WORDS, _MUCH_SHARE * len(prose)):
        return ()
    message = (
        f"About {missing:,} of the page's {len(prose):,} words of prose were left out. "
        "If they are part of the article, paste its text instead."
    )
    return (Notice("text_left_out", message),)


def _main_part(tree: HtmlElement) -> tuple[HtmlElement, Source]:
    warnings.filterwarnings("ignore", "SOCKS support in urllib3")  # for a downloader we never use
    from trafilatura import bare_extraction, settings

    options = settings.Extractor(comments=False, with_metadata=True)
    # A wider search takes any date, such as the copyright's, for the article's.
    options.date_params = settings.set_date_params(extensive=False)
    # Below this size trafilatura gives up on a short article, and returns the whole page.
    options.min_extracted_size = 1
    found = bare_extraction(tree, options=options, prune_xpath=[_FURNITURE, _COOKIE_BANNERS])
    if not isinstance(found, settings.Document):
        return Element("body"), Source()
    return found.body, Source(None, found.title, found.author, found.date)


def _is_prose(piece: str, links: set[str]) -> bool:
    """Tell sentences from labels, and from the headlines of a page that only lists articles."""
    unlinked = " ".join(line for line in piece.splitlines() if squeeze(line) not in links)
    return bool(_SENTENCE_END.search(unlinked)) or count_words(unlinked) >= _LONG_PARAGRAPH
