"""An article of a corpus, named now and read later, so that each can fail alone."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from stancetree.corpus.dates import iso_date
from stancetree.corpus.tables import Row
from stancetree.corpus.tables.cells import as_text, is_blank
from stancetree.errors import InputError, StancetreeError
from stancetree.records.document import Document

_TABLES = (".csv", ".tsv", ".json", ".jsonl", ".ndjson")  # these would pass for plain text


@dataclass(frozen=True, slots=True)
class Pending:
    """What every kind of source yields.

    Attributes:
        name: Stands for an article that cannot be read, or that has no title.
        id: Its id in a batch, if not its name.
        columns: What the corpus says of it beyond a `Source`, such as its `outlet` and `section`.
        row: Its row, if it comes from a table.
    """

    name: str
    read: Callable[[], str | Document]
    id: str | None = None
    columns: dict[str, Any] = field(default_factory=dict)
    row: Row | None = None

    @classmethod
    def of(cls, name: str, article: str | Document | InputError, **known: Any) -> "Pending":
        """Wrap an article that has been read, or the error that reading it gave."""

        def read() -> str | Document:
            if isinstance(article, InputError):
                raise article
            return article

        return cls(name, read, **known)

    @classmethod
    def file(cls, name: str, read: Callable[[], Document]) -> "Pending":
        if name.lower().endswith(_TABLES) and "://" not in name:
            message = (
                f"{name} is a table, not one article. Give it to the compare command, or give "
                "its texts one by one."
            )
            return cls.of(name, InputError(message, "no_article"))
        return cls(name, read)

    def as_row(self) -> Row:
        """Read it as a batch's row. Articles from outside tables all get the same columns."""
        if self.row:
            return self.row
        known = dict.fromkeys(("title", "outlet", "author", "date", "section")) | self.columns
        row = Row(0, {"id": self.id or self.name}, known)
        try:
            article = self.read()
        except StancetreeError as error:
            return replace(row, problem=InputError(str(error), error.code))
        document = article if isinstance(article, Document) else Document(article)
        source = document.source
        cited = {"title": source.title, "author": source.author, "date": iso_date(source.date)}
        return Row(0, row.fields | {"text": document.text}, known | cited, document=document)


def row_id(row: Row, number: int) -> str:
    """A row with no id of its own goes by its place in the table."""
    given = row.fields.get("id")
    return as_text(number if is_blank(given) else given)
