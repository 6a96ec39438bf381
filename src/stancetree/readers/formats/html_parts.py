"""The parts of an article that adverts have cut up, of which trafilatura reads only the first."""

from collections.abc import Callable

from lxml.html import Element, HtmlElement

from stancetree.readers.formats.markup import paragraphs_of

_BLOCKS = "//*[self::p or self::div[not(p or div)]]"
_STORIES = "//*[h1 or self::article[.//h1 or .//h2 or .//h3]]"


def join_parts(tree: HtmlElement, kept: set[str], is_prose: Callable[[str], bool]) -> bool:
    """Mark as one article all the prose that is placed like the paragraphs that were `kept`.

    Return False, and leave the tree alone, if there are no more of them to read.
    """
    blocks = {block: set(filter(is_prose, paragraphs_of(block))) for block in tree.xpath(_BLOCKS)}
    read = [block for block, prose in blocks.items() if prose & kept]
    if not read:
        return False
    places = _places(tree, set(tree.xpath(_STORIES)).difference(read[0].iterancestors()))
    homes = {places[block] for block in read}
    alike = [block for block, prose in blocks.items() if prose and places[block] in homes]
    if alike == read:
        return False
    _wrap(alike[0], alike[-1])
    return True


def _places(tree: HtmlElement, other_stories: set[HtmlElement]) -> dict[HtmlElement, int]:
    """Give one number to the elements that the same tags and leading classes lead down to."""
    places = {tree: 0}
    for element in tree.iterdescendants():
        name = element.get("class", "").split()[:1] or [element.get("id", "").rstrip("0123456789")]
        step = element if element in other_stories else (element.tag, *name)
        places[element] = hash((places[element.getparent()], step))
    return places


def _wrap(first: HtmlElement, last: HtmlElement) -> None:
    """Put one container around two blocks, their own containers, and all that lies between."""
    starts, ends = ([block, *block.iterancestors()][::-1] for block in (first, last))
    for start, end in zip(starts, ends, strict=False):
        if start is not end:
            parent, whole = start.getparent(), Element("div", itemprop="articleBody")
            parts = parent[parent.index(start) : parent.index(end) + 1]
            start.addprevious(whole)
            whole.extend(parts)
            return
