"""The claims that a batch puts to every article."""

from collections.abc import Sequence
from pathlib import Path

from stancetree.corpus.tables import TABLE_SUFFIXES, Row, read_table
from stancetree.errors import InputError
from stancetree.readers.files import read_text
from stancetree.text.limits import check_claim


def read_claims(given: Sequence[str], file: Path | None) -> list[str]:
    """Return the distinct claims. A file has one a line, or is a table with a claim column."""
    for claim in given:
        check_claim(claim)
    return list(dict.fromkeys([*given, *(_claims_in(file) if file else ())]))


def _claims_in(file: Path) -> list[str]:
    if file.suffix.lower() in TABLE_SUFFIXES:
        rows = list(read_table(file, ["claim"]))
    else:
        lines = enumerate(map(str.strip, read_text(file).splitlines()), start=1)
        rows = [Row(number, {"claim": line}) for number, line in lines if line]
    if not rows:
        raise InputError(f"{file} has no claims. Write one on each line.", "empty_claim")
    for row in rows:
        if row.problem:
            raise InputError(f"{file}: {row.problem}", row.problem.code)
        try:
            check_claim(row.fields["claim"])
        except InputError as error:
            raise InputError(f"{file}, line {row.line}: {error}", error.code) from error
    return [row.fields["claim"] for row in rows]
