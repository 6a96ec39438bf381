"""An article from a file, a web address or bytes, in any format that stancetree reads."""

from pathlib import Path

from stancetree.result import Source
from stancetree.text.document import Document, count_words
from stancetree.text.limits import check_article
from stancetree.text.reading import decode, open_file, read_bytes

ARTICLE_SUFFIXES = frozenset(
    {".txt", ".text", ".md", ".markdown", ".html", ".htm", ".xhtml", ".pdf", ".docx"}
)


def read_article(location: str | Path) -> Document:
    """Read the article in a file, or at an http(s) URL."""
    with open_file(Path(location)) as file:
        return article_from_bytes(read_bytes(file, str(location)), str(location))


def article_from_bytes(data: bytes, name: str) -> Document:
    """Read an article that is already in memory. `name` is cited, and is never opened."""
    text = decode(data, name)
    check_article(text)
    return Document(text, Source(name, words=count_words(text)))
