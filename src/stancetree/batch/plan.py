"""A job's pairs, copied to disk so that they can be walked by article in constant memory."""

import hashlib
import json
import random
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import groupby, islice
from typing import Any

from stancetree.batch.answers import Questions, failure
from stancetree.corpus.pending import row_id
from stancetree.corpus.tables import Row

_CLAIMS_AT_ONCE = 100  # bounds the results that a Ray worker holds, and loses if it dies
_TABLES = """
    CREATE TABLE articles (article INTEGER PRIMARY KEY, digest BLOB UNIQUE, text, document);
    CREATE TABLE pairs (place INTEGER PRIMARY KEY, row, article, claim, head, problem);
    CREATE INDEX by_article ON pairs (article, place);
"""


@dataclass(frozen=True)
class Pair:
    """`head` holds the id and the carried columns. A row that could not be read has a `problem`."""

    place: int
    head: dict[str, Any]
    claim: Any
    text: Any
    problem: dict[str, Any] | None


@dataclass(frozen=True)
class Size:
    pairs: int
    articles: int


class Plan:
    """Each row is asked every one of `claims`, or if there are none, its own claim.

    Attributes:
        fingerprint: A digest of the pairs, which saving the table in another way does not change.
        carried: The other columns, in order of appearance, and the types of their values.
    """

    def __init__(self, rows: Iterable[Row], claims: Sequence[str]) -> None:
        self._store = sqlite3.connect("")  # a nameless file, which cannot outlive the process
        self._store.executescript(_TABLES)
        self.carried: dict[str, set[type]] = {}
        digest = hashlib.sha256()
        for number, row in enumerate(rows, start=1):
            digest.update(json.dumps([row.fields, row.others]).encode())
            self._add(number, row, claims or [row.fields.get("claim")])
        self.fingerprint = digest.hexdigest()

    def close(self) -> None:
        self._store.close()

    def _add(self, number: int, row: Row, claims: Sequence[Any]) -> None:
        text = json.dumps(row.fields.get("text"))
        document = json.dumps(row.document and asdict(row.document) | {"text": None})
        digest = hashlib.sha256((text + document).encode()).digest()
        self._store.execute(
            "INSERT OR IGNORE INTO articles VALUES (NULL, ?, ?, ?)", [digest, text, document]
        )
        head = {"id": row_id(row, number), "input": row.others}
        problem = json.dumps(failure(row.problem)) if row.problem else None
        self._store.executemany(
            "INSERT INTO pairs SELECT NULL, ?, article, ?, ?, ? FROM articles WHERE digest = ?",
            ([number, json.dumps(claim), json.dumps(head), problem, digest] for claim in claims),
        )
        for name, value in row.others.items():
            self.carried.setdefault(name, set()).add(_kind(value))

    def keep_sample(self, rows: int) -> None:
        """Keep only this many rows, chosen at random but the same every time."""
        [total] = self._store.execute("SELECT max(row) FROM pairs").fetchone()
        self._store.execute(
            "DELETE FROM pairs WHERE row NOT IN (SELECT value FROM json_each(?))",
            [json.dumps(sampled(rows, total))],
        )

    def size(self) -> Size:
        """Count the pairs that can be asked, which leaves out those with a problem."""
        query = "SELECT count(*), count(DISTINCT article) FROM pairs WHERE problem IS NULL"
        return Size(*self._store.execute(query).fetchone())

    def in_order(self) -> Iterator[Pair]:
        for place, *values in self._store.execute(
            "SELECT place, head, claim, text, coalesce(problem, 'null') "
            "FROM pairs JOIN articles USING (article) ORDER BY place"
        ):
            yield Pair(place, *map(json.loads, values))

    def questions(self, is_answered: Callable[[int], bool]) -> Iterator[Questions]:
        """Bring each article's open claims together, however far apart their rows are."""
        pairs = self._store.execute(
            "SELECT article, place, claim FROM pairs WHERE problem IS NULL ORDER BY article, place"
        )
        unanswered = (pair for pair in pairs if not is_answered(pair[1]))
        for article, own in groupby(unanswered, key=lambda pair: pair[0]):
            query = "SELECT text, document FROM articles WHERE article = ?"
            text, document = map(json.loads, self._store.execute(query, [article]).fetchone())
            claims = ((place, json.loads(claim)) for _, place, claim in own)
            while some := list(islice(claims, _CLAIMS_AT_ONCE)):
                yield Questions(text, some, document)


def sampled(rows: int, total: int) -> list[int]:
    """Return the places, from 1, of the rows that a sample keeps."""
    return random.Random(0).sample(range(1, total + 1), min(rows, total))


def _kind(value: Any) -> type:
    """A whole number that a typed column could not hold exactly counts as text."""
    return str if isinstance(value, int) and abs(value) > 2**53 else type(value)
