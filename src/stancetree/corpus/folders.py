"""The article files and downloads in a folder and its subfolders."""

import logging
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from stancetree.corpus.archives import download_at
from stancetree.corpus.downloads import from_download
from stancetree.corpus.pending import Pending
from stancetree.corpus.tables import TABLE_SUFFIXES
from stancetree.errors import InputError
from stancetree.readers.articles import ARTICLE_SUFFIXES, read_article

log = logging.getLogger(__name__)


def from_folder(folder: Path, prefix: str = "") -> Iterator[Pending]:
    """An article's id is `prefix` and its path inside the folder. A download gives many."""
    files = [
        path
        for path in sorted(folder.rglob("*"))
        if not path.is_dir()
        # Hidden files, and the lock files that Word leaves beside an open document.
        and not any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
    ]
    paths = dict.fromkeys(filter(_may_hold_articles, files))
    if others := [path for path in files if path not in paths]:
        log.warning(
            "Warning: left out of the folder, since their names are not those of article files: "
            "%s. To try one, give its own path.",
            _by_kind(others),
        )
    if not paths:
        kinds = ", ".join(sorted(ARTICLE_SUFFIXES))
        raise InputError(f"The folder {folder} has no article files ({kinds}).", "empty_folder")
    for path in paths:
        yield from _from_file(path, prefix + path.relative_to(folder).as_posix())


def _may_hold_articles(path: Path) -> bool:
    if (suffix := path.suffix.lower()) in (*ARTICLE_SUFFIXES, *TABLE_SUFFIXES):
        return suffix in ARTICLE_SUFFIXES
    try:
        return download_at(path) is not None
    except InputError:
        return False


def _from_file(path: Path, label: str) -> Iterable[Pending]:
    try:
        if download := download_at(path):
            return from_download(download, str(path), label)
    except InputError as error:
        return [Pending.of(str(path), error, id=label)]
    return [Pending(str(path), partial(read_article, path), label)]


def _by_kind(paths: list[Path]) -> str:
    """Name one file of each kind, so that a hundred images do not hide a letter.

    >>> _by_kind([Path("a.png"), Path("b.odt"), Path("c.PNG")])
    "'a.png' and 1 more like it, 'b.odt'"
    """
    kinds: dict[str, list[str]] = {}
    for path in paths:
        kinds.setdefault(path.suffix.lower(), []).append(str(path))
    return ", ".join(
        repr(first) + (f" and {len(rest):,} more like it" if rest else "")
        for first, *rest in kinds.values()
    )
