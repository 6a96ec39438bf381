"""A corpus copied to disk and indexed by SQLite's FTS5, which does the cheap ranking, by BM25."""

import json
import math
import sqlite3
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

_MOST_WORDS = 30_000
_TITLE_WEIGHT = 3
_TABLES = """
    CREATE TABLE articles (place INTEGER PRIMARY KEY, article TEXT);
    CREATE VIRTUAL TABLE search USING fts5 (title, text, content='');
    CREATE VIRTUAL TABLE words USING fts5vocab (search, row);
    CREATE TABLE scores (place INTEGER PRIMARY KEY, score REAL);
"""


@dataclass(frozen=True)
class Article:
    id: str
    title: str
    text: str
    columns: dict[str, Any] = field(default_factory=dict)


class Index:
    """Holds `size` articles, at places that count from 1."""

    def __init__(self, articles: Iterable[Article]) -> None:
        self._store = sqlite3.connect("")  # a nameless file, which cannot outlive the process
        self._store.executescript(_TABLES)
        self.size = 0
        for self.size, article in enumerate(articles, start=1):
            kept = [self.size, json.dumps(asdict(article))]
            self._store.execute("INSERT INTO articles VALUES (?, ?)", kept)
            self._store.execute(
                "INSERT INTO search (rowid, title, text) VALUES (?, ?, ?)",
                [
                    self.size,
                    *(text.encode(errors="replace") for text in (article.title, article.text)),
                ],
            )

    def close(self) -> None:
        self._store.close()

    def article(self, place: int) -> Article:
        query = "SELECT article FROM articles WHERE place = ?"
        return Article(**json.loads(self._store.execute(query, [place]).fetchone()[0]))

    def commonest_words(self) -> dict[str, int]:
        """Return how many articles hold each."""
        query = (
            "SELECT term, doc FROM words WHERE length(term) BETWEEN 3 AND 40 "
            "AND term NOT GLOB '*[0-9]*' ORDER BY doc DESC, term LIMIT ?"
        )
        return dict(self._store.execute(query, [_MOST_WORDS]))

    def best(self, terms: Mapping[str, float], count: int) -> dict[int, float]:
        """Return the best places, with their sums of each word's or phrase's weighted BM25."""
        self._store.execute("REPLACE INTO scores SELECT place, 0 FROM articles")
        for term, weight in terms.items():
            phrase = '"' + term.replace('"', '""') + '"'
            query = "SELECT count(*) FROM search(?)"
            [holders] = self._store.execute(query, [phrase]).fetchone()
            self._store.execute(
                f"INSERT INTO scores SELECT rowid, -bm25(search, {_TITLE_WEIGHT}) * ? "
                "FROM search(?) WHERE true "
                "ON CONFLICT (place) DO UPDATE SET score = score + excluded.score",
                [weight * self._rarity_mended(holders), phrase],
            )
        query = "SELECT place, score FROM scores ORDER BY score DESC, place LIMIT ?"
        return dict(self._store.execute(query, [min(count, self.size)]))

    def _rarity_mended(self, holders: int) -> float:
        """Swap FTS5's rarity for Lucene's.

        FTS5 gives no weight to a word that half the articles hold, as the subject of an archive's
        search results is.
        """
        odds = (self.size - holders + 0.5) / (holders + 0.5)
        return math.log1p(odds) / (math.log(odds) if odds > 1 else 1e-6)
