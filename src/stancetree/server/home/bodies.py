"""What the page sends. It keeps all that has been read, since the server keeps nothing."""

from typing import Any

from pydantic import BaseModel, Field

from stancetree.corpus.pending import Pending
from stancetree.errors import InputError
from stancetree.records.comparison import Entry
from stancetree.records.document import Document
from stancetree.records.result import Notice, Result
from stancetree.render.saved import open_saved
from stancetree.server.bodies import Question

MOST_ARTICLES = 500  # the page holds every article's whole report


class Upload(BaseModel):
    """A file in base64, which may hold one article or many."""

    name: str
    data: str
    text_column: str | None = None


class Read(BaseModel):
    """An article as `/page/articles` gave it, or as it was pasted."""

    name: str
    document: Document
    input: dict[str, Any] = {}

    def pending(self) -> Pending:
        return Pending.of(self.name, self.document, columns=self.input)


class Asked(Question):
    article: Read


class Answered(BaseModel):
    """An article as `/page/verdict` gave it, or the error that kept it from being read."""

    name: str
    result: dict[str, Any] | None = None
    error: Notice | None = None
    input: dict[str, Any] = {}

    def entry(self, claim: str) -> Entry:
        if self.error:
            return Entry(self.name, error=self.error, input=self.input)
        result = open_saved(self.result or {})
        if not isinstance(result, Result) or result.claim != claim:
            raise InputError(f"The result for {self.name} is not on this claim.", "bad_result")
        return Entry(self.name, result, input=self.input)


class Switched(BaseModel):
    """A report's JSON, and the units that the reader has switched off in each of its articles."""

    saved: dict[str, Any]
    off: dict[int, set[int]]


class Gathered(BaseModel):
    claim: str
    articles: list[Answered] = Field(min_length=1)
