"""The API's requests and answers, as its OpenAPI description gives them."""

import json
from base64 import b64decode
from dataclasses import dataclass
from importlib.resources import files
from typing import Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from stancetree.corpus.downloads import article_from_bytes
from stancetree.corpus.pending import Pending
from stancetree.errors import InputError
from stancetree.records.comparison import Argument, Entry, Speaker
from stancetree.records.result import Notice, Result

_MOST_ARTICLES = 200
_CLAIM = "City buses should be free"
_FOR = "Fares keep poor people at home. The city must make its buses free."
_AGAINST = "Free buses would be a costly mistake. Keep the fares and run more buses."


class Question(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    claim: str = Field(description="A statement, a yes/no question or a topic.")
    sentences: int = Field(3, ge=1, description="Quote at most this many sentences a side.")


class ExplainRequest(Question):
    model_config = ConfigDict(json_schema_extra={"examples": [{"claim": _CLAIM, "text": _FOR}]})

    text: str = Field(description="The article itself. It is never taken for a URL or a path.")


class Article(BaseModel):
    """Either `text` or `data`."""

    model_config = ConfigDict(extra="forbid", strict=True)

    name: str | None = Field(None, description="What to call it. A file's ending gives its format.")
    text: str | None = Field(None, description="The article itself.")
    data: str | None = Field(
        None, description="A text, Markdown, HTML, PDF or Word file, in base64."
    )

    @model_validator(mode="after")
    def _has_one_form(self) -> Self:
        if (self.text is None) == (self.data is None):
            raise ValueError("needs either text or data, and not both")
        return self

    def pending(self, number: int) -> Pending:
        name = self.name or f"Text {number}"
        if self.text is not None:
            return Pending.of(name, self.text)
        return Pending.file(name, lambda: article_from_bytes(decoded(self.data or "", name), name))


def decoded(data: str, name: str) -> bytes:
    try:
        return b64decode("".join(data.split()), validate=True)
    except ValueError as error:
        raise InputError(f"The data of {name} is not base64.", "bad_field") from error


class CompareRequest(Question):
    model_config = ConfigDict(
        json_schema_extra={
            "examples": [{"claim": _CLAIM, "articles": [{"text": _FOR}, {"text": _AGAINST}]}]
        }
    )

    articles: list[Article] = Field(min_length=1, max_length=_MOST_ARTICLES)

    def pending(self) -> list[Pending]:
        return [article.pending(number) for number, article in enumerate(self.articles, start=1)]


@dataclass(frozen=True, kw_only=True)
class Explained(Result):
    """Where an article's author stands on a claim, the quotations that show it, and their sum."""

    schema: int


@dataclass(frozen=True)
class Compared:
    """Articles in the order given, and arguments with the most widely made first."""

    schema: int
    claim: str
    counts: dict[str, int]
    arguments: list[Argument]
    articles: list[Entry]
    voices: list[Speaker] | None


@dataclass(frozen=True)
class Health:
    status: str
    version: str


@dataclass(frozen=True)
class Failure:
    error: Notice


def example_answers() -> dict[str, str]:
    """What a server once answered to each route's example, and to a bad request, by path."""
    answers = json.loads((files(__package__) / "answers.json").read_bytes())
    return {path: json.dumps(answer, indent=2) for path, answer in answers.items()}
