"""A batch's verdicts, each under a code that tells a coder nothing, and a sample of them."""

import hashlib
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from pathlib import Path

from stancetree.corpus.tables import Row, read_table
from stancetree.corpus.tables.cells import as_text, is_blank
from stancetree.errors import InputError
from stancetree.records.result import STANCES, Stance

SHEET_FORMAT = 1
# With no digits or vowels, a spreadsheet finds no number, date or word in a code to correct.
_LETTERS = str.maketrans("0123456789abcdef", "bcdfghjkmnpqrstv")
_CODE_LENGTH = 12


@dataclass(frozen=True, slots=True)
class Verdict:
    """`place` counts the output's rows that have a verdict, from 0."""

    code: str
    place: int
    stance: Stance


def result_rows(output: Path) -> Iterator[Row]:
    """Yield the rows of a batch's output, in any of its formats, that did not fail."""
    exact = {"claim": "claim", "text": "text"}  # or a carried column might stand in for one
    try:
        for row in read_table(output, ["schema", "id"], ["stance", "claim", "text"], chosen=exact):
            if row.problem:
                raise InputError(f"{output}: {row.problem}", row.problem.code)
            if is_blank(stance := row.fields.get("stance")):
                continue
            if stance not in STANCES:
                raise InputError(f"{output}, line {row.line}: {stance!r} is no verdict.", "bad_row")
            yield row
    except InputError as error:
        if error.code not in ("missing_column", "missing_field", "bad_row"):
            raise
        raise InputError(f"{error} Give the output of a finished `batch`.", error.code) from error


def read_verdicts(output: Path) -> list[Verdict]:
    """A code depends on its row and on the size of every stratum, and not on the rows' order.

    So a sheet needs no key of its own, and cannot be weighted by an output that it is not from.
    """
    keys = [
        (as_text(row.fields["id"]), _letters_of(row.fields.get("claim")), row.fields["stance"])
        for row in result_rows(output)
    ]
    if not keys:
        raise InputError(f"{output} has no verdicts: every row of it failed.", "empty_table")
    sizes = sorted(Counter(stance for _, _, stance in keys).items())
    seen: Counter[tuple[str, str, Stance]] = Counter()  # ids need not be unique
    verdicts = []
    for place, key in enumerate(keys):
        seen[key] += 1
        code = _digest(sizes, key, seen[key])[:_CODE_LENGTH].translate(_LETTERS)
        verdicts.append(Verdict(f"s{SHEET_FORMAT}-{code}", place, key[2]))
    return verdicts


def draw(verdicts: Sequence[Verdict], size: int, seed: int) -> list[Verdict]:
    """Take equally many of each verdict, while they last, and shuffle them together.

    With one seed, a larger sample holds a smaller one.
    """
    ranked = sorted(verdicts, key=lambda verdict: _digest(seed, verdict.code))
    strata = [[verdict for verdict in ranked if verdict.stance == stance] for stance in STANCES]
    chosen = list(islice(filter(None, chain.from_iterable(zip_longest(*strata))), size))
    random.Random(seed).shuffle(chosen)
    return chosen


def _letters_of(claim: object) -> str:
    """Leave out what a CSV adds to a claim, so that every format of an output gives one code."""
    return "".join(filter(str.isalnum, as_text(claim)))


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()
