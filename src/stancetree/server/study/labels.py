"""Each coder's labels in a file of their own, which is a coding sheet without the texts."""

import hashlib
import os
import unicodedata
from itertools import groupby
from pathlib import Path
from threading import Lock
from typing import Any

from stancetree.corpus.spreadsheet import csv_file
from stancetree.corpus.tables import read_table
from stancetree.corpus.tables.cells import as_text
from stancetree.errors import InputError, StancetreeError
from stancetree.study.codings import Codings, read_codings
from stancetree.study.results import Results
from stancetree.study.sampling import Items

UNSURE = "unsure"  # which a sheet's readers take for no answer
_LONGEST_NAME = 40


def coder_named(typed: str) -> str:
    """Keep only what is safe in a file's name, and is the same however it is typed.

    >>> coder_named(" Zoë  O'Neil"), coder_named("../../Ann")
    ('zoë-o-neil', 'ann')
    """
    letters = unicodedata.normalize("NFKC", typed).casefold()
    runs = groupby(letters, lambda letter: unicodedata.category(letter)[0] in "LMN")
    name = "-".join("".join(run) for is_word, run in runs if is_word)
    if not 0 < len(name) <= _LONGEST_NAME:
        raise InputError(f"Give a name of 1 to {_LONGEST_NAME} letters or digits.", "bad_field")
    return name


class LabelFiles:
    """The files are the only store, so a restart or an edit by hand is seen at once."""

    def __init__(self, results: Results, folder: Path) -> None:
        self._results, self._folder = results, folder
        self._prefix = f"{Path(results.name).stem}.labels-"
        self._writing = Lock()
        self._last_read: tuple[str, Codings | None] = ("", None)

    def path(self, coder: str) -> Path:
        return self._folder / f"{self._prefix}{coder_named(coder)}.csv"

    def paths(self) -> list[Path]:
        found = self._folder.glob("*.csv")
        return sorted(path for path in found if path.name.startswith(self._prefix))

    def with_labels(self) -> list[Path]:
        return [path for path in self.paths() if set(self._labels(path).values()) - {UNSURE}]

    def version(self) -> str:
        """Changes whenever any coder's labels do."""
        contents = [(path.name, path.read_bytes()) for path in self.paths()]
        return hashlib.sha256(ascii(contents).encode()).hexdigest()

    def of(self, coder: str) -> dict[str, str]:
        """Return one coder's labels, by item."""
        return self._labels(self.path(coder))

    def codings(self) -> Codings | None:
        """Return everyone's labels, just as `shares --coded` reads them."""
        if self._last_read[0] != (version := self.version()):
            paths = self.with_labels()
            self._last_read = version, read_codings(paths, self._results) if paths else None
        return self._last_read[1]

    def save(self, coder: str, item: str, label: str) -> None:
        """Return only once the label is on disk. Other columns that the file has are kept."""
        with self._writing:
            rows = self._rows(path := self.path(coder))
            rows[item] = rows.get(item, {}) | {"item": item, "label": label}
            header = list(dict.fromkeys(name for row in rows.values() for name in row))
            _replace(path, csv_file([header, *(map(row.get, header) for row in rows.values())]))

    def _labels(self, path: Path) -> dict[str, str]:
        cells = {item: as_text(row.get("label")) for item, row in self._rows(path).items()}
        return {item: cell.strip().lower() for item, cell in cells.items() if cell.strip()}

    def _rows(self, path: Path) -> dict[str, dict[str, Any]]:
        rows = {}
        for row in read_table(path, ["item"], ["label"]) if path.exists() else ():
            item = as_text(row.fields.get("item")).strip().lower()
            if row.problem or not Items.of(self._results).find(item):
                raise InputError(
                    f"Line {row.line} of {path} is no label for {self._results.name}, which may "
                    "have been run again since. Mend that file, or move it away.",
                    "wrong_output",
                )
            rows[item] = row.fields | row.others
        return rows


def _replace(path: Path, text: str) -> None:
    """A kill at any moment leaves the old file or the new one, and never half of either."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.draft")
    try:
        with draft.open("wb") as file:
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise StancetreeError(
            f"The label was not saved to {path}: {error.strerror}. If a spreadsheet has that "
            "file open, close it, or serve with another folder as --labels.",
            "bad_output",
        ) from error
