"""The articles to compare, named now and read later, so that each can fail alone."""

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from os.path import isdir  # unlike Path.is_dir, it does not raise on a very long URL
from pathlib import Path

from stancetree.errors import InputError
from stancetree.readers.articles import ARTICLE_SUFFIXES, read_article
from stancetree.records.document import Document

log = logging.getLogger(__name__)

_TABLES = (".csv", ".tsv", ".json", ".jsonl", ".ndjson")  # these would pass for plain text


@dataclass(frozen=True, slots=True)
class Pending:
    """`name` stands for an article that cannot be read, or that has no title."""

    name: str
    read: Callable[[], str | Document]

    @classmethod
    def of(cls, name: str, article: str | Document) -> "Pending":
        return cls(name, lambda: article)

    @classmethod
    def file(cls, name: str, read: Callable[[], Document]) -> "Pending":
        if name.lower().endswith(_TABLES) and "://" not in name:
            message = (
                f"{name} is a table, not one article. Give it to the compare command, or give "
                "its texts one by one."
            )
            return cls.failed(name, InputError(message, "no_article"))
        return cls(name, read)

    @classmethod
    def failed(cls, name: str, error: InputError) -> "Pending":
        def fail() -> str:
            raise error

        return cls(name, fail)


def from_sources(sources: Iterable[str | Path | Document]) -> Iterator[Pending]:
    """Take files, URLs and documents as they are, and look through folders and their subfolders."""
    for number, source in enumerate(sources, start=1):
        if isinstance(source, Document):
            yield Pending.of(source.source.location or f"Article {number}", source)
        elif isdir(source):  # noqa: PTH112
            yield from _from_folder(Path(source))
        else:
            yield Pending.file(str(source), partial(read_article, source))


def from_texts(texts: Mapping[str, str] | Iterable[str]) -> list[Pending]:
    if isinstance(texts, Mapping):
        return [Pending.of(str(name), text) for name, text in texts.items()]
    return [Pending.of(f"Text {number}", text) for number, text in enumerate(texts, start=1)]


def _from_folder(folder: Path) -> list[Pending]:
    files = [
        path
        for path in sorted(folder.rglob("*"))
        if not path.is_dir()
        # Hidden files, and the lock files that Word leaves beside an open document.
        and not any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
    ]
    paths = [path for path in files if path.suffix.lower() in ARTICLE_SUFFIXES]
    if others := [path for path in files if path.suffix.lower() not in ARTICLE_SUFFIXES]:
        log.warning(
            "Warning: left out of the folder, since their names are not those of article files: "
            "%s. To try one, give its own path.",
            _by_kind(others),
        )
    if not paths:
        kinds = ", ".join(sorted(ARTICLE_SUFFIXES))
        error = InputError(f"The folder {folder} has no article files ({kinds}).", "empty_folder")
        return [Pending.failed(str(folder), error)]
    return [Pending(str(path), partial(read_article, path)) for path in paths]


def _by_kind(paths: list[Path]) -> str:
    """Name one file of each kind, so that a hundred images do not hide a letter.

    >>> _by_kind([Path("a.png"), Path("b.rtf"), Path("c.PNG")])
    "'a.png' and 1 more like it, 'b.rtf'"
    """
    kinds: dict[str, list[str]] = {}
    for path in paths:
        kinds.setdefault(path.suffix.lower(), []).append(str(path))
    return ", ".join(
        repr(first) + (f" and {len(rest):,} more like it" if rest else "")
        for first, *rest in kinds.values()
    )
