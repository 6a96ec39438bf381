"""HTML as a tree, and a tree as paragraphs. Web pages and Markdown both come through here."""

import re
from collections.abc import Iterable

from lxml.etree import ErrorTypes, iterwalk, strip_elements
from lxml.html import HtmlElement, HTMLParser, document_fromstring

from stancetree.errors import InputError
from stancetree.readers.formats.blocks import Block
from stancetree.text.sentences import squeeze

MOST_TAGS = 500_000
HIDDEN = "//body//*[@hidden or contains(translate(@style, ' ', ''), 'display:none')]"
# HTML's inline elements, and trafilatura's names for them. Any other element ends a paragraph.
_INLINE = re.compile(
    "a|abbr|b|bdi|cite|code|em|font|hi|i|img|ins|mark|q|ref|small|span|strong|su[bp]|time|u"
    "|big|data|dfn|kbd|nobr|tt|var|wbr"
)
_POST = re.compile(r"(?:twitter-)?tweet|instagram-media|fb-post|(?:bluesky|mastodon|tiktok)-embed")
_BLANK_LINE = re.compile(r"\n\s*\n")
# A browser reads on after a stray closing tag, and libxml2 does not.
_CLOSING = re.compile(r"(?i)</(?:body|html)\s*>")
_UNREAD = (
    "//script[not(@type='application/ld+json')] | //style | //template | //svg"
    " | //del | //s | //strike | //*[contains(@style, 'line-through')]"
    " | //sup[a] | //a[sup][not(text())]"  # the marks of footnotes, which hide a sentence's end
)


def parse_html(html: str, name: str) -> HtmlElement:
    """Parse a page or a fragment, leaving out what is never read as part of a sentence."""
    if html.count("<") > MOST_TAGS:
        raise InputError(f"{name} is over the limit of {MOST_TAGS:,} tags.", "file_too_large")
    parser = HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    # The last tag spares lxml an empty document, which it refuses.
    tree = document_fromstring(_CLOSING.sub("", html).encode() + b"<br>", parser)
    # Past its limit of depth, libxml2 drops the rest of the page without raising.
    if parser.error_log.filter_from_fatals().filter_types([ErrorTypes.ERR_RESOURCE_LIMIT]):
        raise too_deep(name)
    drop(tree, tree.xpath(_UNREAD))
    return tree


def too_deep(name: str) -> InputError:
    return InputError(f"{name} is nested too deeply to be read whole.", "bad_file")


def drop(tree: HtmlElement, elements: Iterable[HtmlElement]) -> None:
    for element in elements:
        element.tag = "dropped"
    # One pass: `drop_tree` is quadratic in an element's children.
    strip_elements(tree, "dropped", with_tail=False)


def shown_blocks(html: str, name: str) -> list[Block]:
    """Read all that some HTML shows, where it is known to hold nothing but the text."""
    tree = parse_html(html, name)
    drop(tree, tree.xpath(f"//head | //script | {HIDDEN}"))
    return blocks_of(tree)


def paragraphs_of(tree: HtmlElement) -> list[str]:
    return [block.text for block in blocks_of(tree)]


def blocks_of(tree: HtmlElement) -> list[Block]:
    """Return each block's text on one line. It takes two line breaks in a row to end a block."""
    # The pieces of the author's text and of each outermost quotation, by turns.
    turns: list[list[str]] = [[]]
    quotation = None
    for event, element in iterwalk(tree, events=("start", "end")):
        if element is quotation or (quotation is None and is_quotation(element)):
            quotation = element if event == "start" else None
            turns.append([])
        if element.tag in ("br", "lb"):
            turns[-1].append("\n" * (event == "start"))
        elif not _INLINE.fullmatch(element.tag):
            turns[-1].append("\n\n")
        text = (element.text if event == "start" else element.tail) or ""
        is_preformatted = "pre" in (element.tag, element.get("rend"))
        turns[-1].append(text if is_preformatted else text.replace("\n", " "))
    return [
        Block(paragraph, turn if turn % 2 else 0)
        for turn, pieces in enumerate(turns)
        for paragraph in map(squeeze, _BLANK_LINE.split("".join(pieces).replace("\xad", "")))
        if paragraph
    ]


def words_of(element: HtmlElement) -> str:
    return squeeze(element.text_content())


def is_quotation(element: HtmlElement) -> bool:
    is_post = element.tag == "div" and any(map(_POST.fullmatch, element.get("class", "").split()))
    return is_post or element.tag == "blockquote"
