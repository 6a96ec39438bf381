"""Many web pages, fetched as a guest should, and kept so that none is asked for twice."""

import json
import logging
import sqlite3
import time
from dataclasses import asdict
from pathlib import Path
from urllib.parse import urlsplit
from urllib.robotparser import RobotFileParser

from stancetree.errors import InputError, StancetreeError
from stancetree.progress import duration
from stancetree.readers.articles import read_article
from stancetree.readers.fetch import AGENT, Busy, fetch
from stancetree.records.document import Document, restored_document

log = logging.getLogger(__name__)

FORMAT = 1
SECONDS_APART = 1.0
LONGEST_WAIT = 120
TRIES = 3
_FIRST_BACKOFF = 5  # for a site that says to wait, but not for how long
_TABLES = f"""
    CREATE TABLE IF NOT EXISTS pages (url TEXT PRIMARY KEY, outcome TEXT, may_pass);
    CREATE TABLE IF NOT EXISTS sites (site TEXT PRIMARY KEY, closed_until REAL);
    PRAGMA user_version = {FORMAT};
"""


def store_path(output: Path) -> Path:
    return output.with_name(f"{output.name}.fetched")


class Crawler:
    """Asks for one page at a time. With `retry`, it forgets the failures that may have passed."""

    def __init__(self, store: Path, *, retry: bool) -> None:
        self._store = sqlite3.connect(store, isolation_level=None)
        try:
            [version] = self._store.execute("PRAGMA user_version").fetchone()
        except sqlite3.DatabaseError:
            version = None
        if version not in (0, FORMAT):
            self.close()
            raise InputError(
                f"{store} is damaged, or is not from this version of stancetree. Move it away.",
                "bad_progress",
            )
        self._store.executescript(_TABLES + "DELETE FROM pages WHERE may_pass" * retry)
        self._robots: dict[str, RobotFileParser] = {}

    def close(self) -> None:
        self._store.close()

    def article(self, url: str) -> Document | InputError:
        key = json.dumps(url)  # a cell may hold half a character, which SQLite refuses
        kept = self._store.execute("SELECT outcome FROM pages WHERE url = ?", [key]).fetchone()
        if kept:
            known = json.loads(kept[0])
            return InputError(*known["error"]) if "error" in known else restored_document(known)
        try:
            outcome, may_pass = asdict(self._read(url)), False
        except StancetreeError as error:
            outcome = {"error": [str(error), error.code]}
            may_pass = not isinstance(error, InputError)
        self._store.execute(
            "REPLACE INTO pages VALUES (?, ?, ?)", [key, json.dumps(outcome), may_pass]
        )
        return self.article(url)

    def _read(self, url: str) -> Document:
        try:
            parts = urlsplit(url)
        except ValueError as error:
            raise InputError(f"The address is not a valid URL: {error}.", "bad_url") from error
        site = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}".lower()
        rules = self._robots.get(site) or self._robots.setdefault(site, self._rules(site))
        if not rules.can_fetch(AGENT, url):
            raise InputError(
                f"{site}/robots.txt asks programs not to fetch {parts.path}. Open the page in a "
                "browser, and save it or paste its text.",
                "disallowed",
            )
        gap = max(SECONDS_APART, float(rules.crawl_delay(AGENT) or 0))
        for attempt in range(TRIES):
            self._wait_for(site)
            try:
                return read_article(url)
            except Busy as busy:
                backoff = _FIRST_BACKOFF * 4**attempt if busy.seconds is None else busy.seconds
                refusal = busy
                self._close(site, backoff)
            finally:
                self._close(site, gap)
        raise refusal

    def _rules(self, site: str) -> RobotFileParser:
        """A site whose robots.txt cannot be had is taken to have none."""
        self._wait_for(site)
        lines = []
        try:
            lines = fetch(f"{site}/robots.txt").data.decode("utf-8-sig", "replace").splitlines()
        except Busy as busy:
            self._close(site, busy.seconds or _FIRST_BACKOFF)
        except StancetreeError:
            pass
        rules = RobotFileParser()
        rules.parse(lines)
        return rules

    def _wait_for(self, site: str) -> None:
        seconds = self._closed_until(site) - time.time()
        if seconds > LONGEST_WAIT:
            raise StancetreeError(
                f"{site} asked for no more requests for {duration(seconds)}. After that, run the "
                "command again with --overwrite.",
                "http_error",
            )
        if seconds > _FIRST_BACKOFF:
            log.info("Waiting %s, as %r asks.", duration(seconds), site)
        time.sleep(max(0, seconds))

    def _closed_until(self, site: str) -> float:
        query = "SELECT total(closed_until) FROM sites WHERE site = ?"
        return float(self._store.execute(query, [json.dumps(site)]).fetchone()[0])

    def _close(self, site: str, seconds: float) -> None:
        until = max(self._closed_until(site), time.time() + seconds)
        self._store.execute("REPLACE INTO sites VALUES (?, ?)", [json.dumps(site), until])
