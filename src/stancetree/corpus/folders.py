"""The article files in a folder and its subfolders."""

import logging
from functools import partial
from pathlib import Path

from stancetree.corpus.pending import Pending
from stancetree.errors import InputError
from stancetree.readers.articles import ARTICLE_SUFFIXES, read_article

log = logging.getLogger(__name__)


def from_folder(folder: Path) -> list[Pending]:
    """An article's id is its path inside the folder."""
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
        raise InputError(f"The folder {folder} has no article files ({kinds}).", "empty_folder")
    return [
        Pending(str(path), partial(read_article, path), path.relative_to(folder).as_posix())
        for path in paths
    ]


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
