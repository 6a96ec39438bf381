"""What a batch is asked: the table's rows, and any claims that are put to all of them."""

from collections.abc import Iterator, Sequence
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


def read_rows(
    table: Path, claim_column: str | None, text_column: str | None, *, has_claims: bool
) -> Iterator[Row]:
    """Unless the table `has_claims`, a column of them is carried through like any other."""
    if claim_column is not None and not has_claims:
        raise InputError("Give --claim-column, or --claim and --claims, not both.", "bad_option")
    named = {"claim": claim_column, "text": text_column}
    chosen = {field: column for field, column in named.items() if column is not None}
    required = ["claim", "text"] if has_claims else ["text"]
    try:
        yield from read_table(table, required, ["id"], chosen=chosen)
    except InputError as error:
        raise with_advice(
            error,
            "Name a column with --text-column or --claim-column, or ask one --claim of every row.",
        ) from error


def with_advice(error: InputError, if_missing: str) -> InputError:
    """Add the flags that choose a column, which the table's reader does not know."""
    advice = {
        "ambiguous_column": "Or choose it with --text-column.",
        "missing_column": if_missing,
        "missing_field": if_missing,
    }
    return InputError(f"{error} {advice.get(error.code, '')}".rstrip(), error.code)
