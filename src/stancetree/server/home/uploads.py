"""The articles in a file that was dropped on the page: one, or a table's or a download's many."""

import re
from dataclasses import asdict
from typing import Any

from stancetree.compare.run import read_entry
from stancetree.corpus.pending import Pending
from stancetree.corpus.sources import source_from_bytes
from stancetree.corpus.tables import TABLE_SUFFIXES
from stancetree.readers.articles import ARTICLE_SUFFIXES
from stancetree.records.document import Document
from stancetree.records.result import Notice
from stancetree.server.bodies import decoded
from stancetree.server.home.bodies import MOST_ARTICLES, Upload

FOLDER_SUFFIXES = sorted({*ARTICLE_SUFFIXES, ".doc", ".ris"})  # as some archives name downloads
UPLOAD_SUFFIXES = [*FOLDER_SUFFIXES, *TABLE_SUFFIXES]
_NAMES_THE_FLAG = re.compile(r" (Or choose it|Name a column) with --text-column\.")


def articles_in(upload: Upload) -> list[dict[str, Any]]:
    """Each has its `document` or its `error`. One over the limit tells that there are too many."""
    found = source_from_bytes(decoded(upload.data, upload.name), upload.name, upload.text_column)
    return list(map(_as_json, found[: MOST_ARTICLES + 1]))


def _as_json(pending: Pending) -> dict[str, Any]:
    entry, article = read_entry(pending)
    known = {"name": entry.name, "input": entry.input}
    if entry.error:
        return known | {"error": asdict(_for_the_page(entry.error))}
    document = article if isinstance(article, Document) else Document(article)
    return known | {"document": asdict(document)}


def _for_the_page(error: Notice) -> Notice:
    """The page has no flags, and asks for the column itself."""
    message, named = _NAMES_THE_FLAG.subn("", error.message)
    return Notice("which_column", message) if named else error
