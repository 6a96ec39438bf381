"""Changes to a page that spare trafilatura its known mistakes.

Each stays only while `benchmarks/web_pages.py` is no worse for it.
"""

import re

from lxml.html import HtmlElement

from stancetree.readers.formats.markup import HIDDEN, drop, is_quotation, words_of

_WORDS = "text()[normalize-space()]"
# Trafilatura drops menus and banners by itself, unless the article is as short as a letter.
_CLUTTER = (
    "//*[self::nav or self::footer or @role='navigation' or @role='contentinfo']"
    "[not(.//article or .//main or .//h1 or ancestor::blockquote)]"
    " | //div[(@id | @class)[contains(., 'cookie')]][string-length() < 1000][not(.//h1)]"
    " | //body//*[(@class | @itemprop)[contains(., 'aption') or contains(., 'cutline')"
    " or contains(., 'photo-') or contains(., 'credit')]]"
    "[string-length(normalize-space()) < 300][not(.//blockquote or .//h1 or count(.//p) > 1)]"
    f" | //*[self::ul or self::ol][li[2]][not(.//{_WORDS}[not(ancestor::a)])]"
)
_IN_A_SENTENCE = (
    "//*[self::time or self::button or self::label or self::output or self::q]"
    f"[ancestor::*[self::p or self::li][{_WORDS}] or preceding-sibling::{_WORDS}[1]]"
    f" | //p/span[not(* or @aria-hidden)][string-length() < 60][preceding-sibling::{_WORDS}[1]]"
    f"[following-sibling::{_WORDS}[1]]"
)
_LINKED_SENTENCE = re.compile(r"[^:]*\w[.!?…]+[\"'”’)]*")  # unlike "Read more: Is it safe?"
_BODY_CLASS = re.compile(r"(?i)(?:article|entry|post|story)[-_]*(?:body|content|text)")
_LATER_PARTS = (
    "(following-sibling::* | ../following-sibling::div[not(h1 or h2 or h3 or */a[not(*)])]/div)"
    "[not(.//h1 or .//h2/a or .//h3/a or self::article[.//h2 or .//h3 or .//h4/a])][p]"
)
_SIGNATURE = 100  # characters that an embedded post's frame may add to it


def repair(tree: HtmlElement) -> None:
    # A hidden part that is longer than all the rest is the article, waiting for a script.
    half = tree.xpath("string-length(normalize-space(//body))") / 2
    drop(tree, [part for part in tree.xpath(HIDDEN) if len(words_of(part)) < half])
    drop(tree, tree.xpath(_CLUTTER))
    for element in tree.xpath(_IN_A_SENTENCE):
        _make_plain(element, "span")
    for paragraph in tree.xpath(f"//p[a][{_WORDS}]"):
        if _LINKED_SENTENCE.fullmatch(paragraph.text_content().strip()):
            for link in paragraph.findall("a"):
                _make_plain(link, "span")
    for quotation in list(filter(is_quotation, tree.iter("blockquote", "div"))):
        _unframe(quotation)
    _join_parts(tree)


def kind_of(element: HtmlElement) -> list[str]:
    return [element.tag, *element.get("class", "").split()[:1]]


def _unframe(quotation: HtmlElement) -> None:
    """Keep a post and its signature, which would be taken for a widget and its links."""
    _make_plain(quotation, "blockquote")
    for part in list(quotation.iter("a", "footer")):
        _make_plain(part, "span" if part.tag == "a" else "p")
    most = len(words_of(quotation)) + _SIGNATURE
    for frame in quotation.iterancestors():
        if frame.tag not in ("div", "figure") or len(frame) > 5 or len(words_of(frame)) > most:
            break
        _make_plain(frame, "div")


def _join_parts(tree: HtmlElement) -> None:
    """Of an article that adverts have cut into like containers, only the first would be read."""
    bodies = (div for div in tree.xpath("//div[p][@class]") if _BODY_CLASS.search(div.get("class")))
    for first in (*tree.xpath("(//article[p])[1]"), *list(bodies)[:1]):
        for part in first.xpath(_LATER_PARTS):
            if kind_of(part) == kind_of(first):
                first.extend(part)


def _make_plain(element: HtmlElement, tag: str) -> None:
    element.tag = tag
    element.attrib.clear()
