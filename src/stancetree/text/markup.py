"""HTML that was left in an article's text, as scrapers and feeds leave it in a table's cells."""

import re

from stancetree.records.result import Notice

_NAMES = "p|div|span|a|br|img|li|h[1-6]|b|i|em|strong|blockquote|td|figure|article|body"
_TAG = re.compile(rf"(<|&lt;)/?({_NAMES})(\s*/?(>|&gt;)|\s+[\w-]+=)", re.IGNORECASE)
_ENTITY = re.compile(r"&(amp|nbsp|quot|apos|[lr][sd]quo|[mn]dash|#\d{2,5}|#x[\da-fA-F]{2,4});")


def markup_warnings(text: str) -> list[Notice]:
    """The text is not cleaned, since quotations are offsets into what the user gave.

    >>> [len(markup_warnings(text)) for text in ("No.<BR/>Yes.", "It&#8217;s", "If a <b then")]
    [1, 1, 0]
    """
    if not (found := _TAG.search(text) or _ENTITY.search(text)):
        return []
    message = (
        f"The text holds HTML, such as {found[0].strip()[:20]}, which was read as words. "
        "Remove the markup, or save the article as an .html file."
    )
    return [Notice("html_in_text", message)]
