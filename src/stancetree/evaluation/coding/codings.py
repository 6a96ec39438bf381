"""Coding sheets as coders hand them back: each coder's label for each item."""

import logging
import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import combinations
from pathlib import Path
from typing import Any

from stancetree.corpus.destination import is_same_file
from stancetree.corpus.tables import Row, read_table
from stancetree.corpus.tables.cells import as_text, is_blank
from stancetree.errors import InputError
from stancetree.evaluation.examples import stance_named
from stancetree.records.result import STANCES, Stance
from stancetree.render.terminal import one_line

log = logging.getLogger(__name__)

Coding = dict[str, Stance]  # by item code
_LABEL_COLUMN = re.compile(r"(?i)(label|stance)[\W_]*\d*")
_NAME_COLUMN = re.compile(r"(?i)(coder|rater|annotator)[\W_]*(name|id)?")
_PROSE_COLUMN = re.compile(r"(?i)(claim|text|notes?|comments?)[\W_]*\d*")
_NO_ANSWER = re.compile(r"(?i)[\s?–—-]*|\s*(#?n/?a|skip|skipped|unsure)\s*")
_INITIALS = {stance[0]: stance for stance in STANCES}
_FAULTS_SHOWN = 10


def read_codings(
    sheets: Sequence[Path], codes: Collection[str], columns: Sequence[str] = ()
) -> dict[str, Coding]:
    """Return each coder's labels, under the name of the coder's file, column or `coder` cell.

    Args:
        codes: Every item code of the batch's output.
        columns: The only columns to take labels from, in place of all that hold labels.
    """
    for one, other in combinations(sheets, 2):
        if is_same_file(one, other):
            raise InputError(f"{one} is given twice, and would agree with itself.", "bad_option")
    stems = Counter(path.stem for path in sheets)
    codings = {}
    for path in sheets:
        file = path.stem if stems[path.stem] == 1 else str(path)
        found = _read_sheet(path, codes, columns)
        for name, coding in found.items():
            own = name if len(sheets) == 1 else f"{file}: {name}"
            codings[file if len(found) == 1 else own] = coding
    return codings


def _read_sheet(path: Path, codes: Collection[str], chosen: Sequence[str]) -> dict[str, Coding]:
    rows = list(read_table(path, ["item"]))
    names = dict.fromkeys(name for row in rows for name in row.others)
    if chosen:
        columns = [name for name in names if name.lower() in map(str.lower, chosen)]
    else:
        columns = [name for name in names if _holds_labels(name, rows)]
    signature = next((n for n in names if _NAME_COLUMN.fullmatch(n) and n not in columns), "")
    signers = [one_line(as_text(row.others.get(signature))).casefold() for row in rows]
    is_stacked = len(set(filter(None, signers))) > 1  # several coders' rows, one under another

    codings: dict[str, Coding] = {}
    faults, blanks = [], Counter[str]()
    for row, signer in zip(rows, signers, strict=True):
        code = as_text(row.fields.get("item")).strip().lower()
        if row.problem and row.problem.code == "bad_row":
            faults.append(str(row.problem))
            continue
        for column in columns:
            coder = f"{signer} {column}" if len(columns) > 1 else signer
            coder = coder if is_stacked else column
            cell = row.others.get(column)
            if _is_no_answer(cell):
                blanks[coder] += code in codes
            elif code not in codes:
                faults.append(_unknown_item(code, row.line))
            elif (label := _label(cell)) is None:
                faults.append(f"Line {row.line} has {as_text(cell)[:40]!r} under {column}.")
            elif is_stacked and not signer:
                faults.append(f"Line {row.line} names no {signature}.")
            elif codings.setdefault(coder, {}).setdefault(code, label) != label:
                faults.append(f"Line {row.line} gives {code} a second, different label.")
    _check(path, rows, codes, list(dict.fromkeys(faults)), has_labels=bool(codings))
    for coder, coding in codings.items():
        if blanks[coder]:
            counts = f"{blanks[coder]:,} of {blanks[coder] + len(coding):,}"
            log.warning("%s", one_line(f"Warning: {path}, {coder}: no answer for {counts} items."))
    return codings


def _check(
    path: Path, rows: list[Row], codes: Collection[str], faults: list[str], *, has_labels: bool
) -> None:
    if not any(as_text(row.fields.get("item")).strip().lower() in codes for row in rows):
        raise InputError(
            f"No item of {path} is in the batch's output. Give the output that the sheet was drawn "
            "from, with the same rows and verdicts.",
            "wrong_output",
        )
    if faults:
        more = f" And {len(faults) - _FAULTS_SHOWN:,} more." if faults[_FAULTS_SHOWN:] else ""
        raise InputError(
            f"{path}: {' '.join(faults[:_FAULTS_SHOWN])}{more} Each row needs its item as it was "
            f"drawn, and one label or a blank. The labels are: {', '.join(STANCES)}.",
            "bad_row",
        )
    if not has_labels:
        raise InputError(
            f"{path} has no labels. Fill in its label column with {', '.join(STANCES)}, or name "
            "the column with --column.",
            "missing_field",
        )


def _unknown_item(code: str, line: int) -> str:
    if is_blank(code):
        return f"Line {line} has a label and no item."
    return f"Line {line} has the unknown item {code[:40]!r}."


def _holds_labels(column: str, rows: list[Row]) -> bool:
    """A column headed with a coder's name is known by what is in it."""
    if _PROSE_COLUMN.fullmatch(column):
        return False
    answers = [cell for row in rows if not _is_no_answer(cell := row.others.get(column))]
    labels = sum(_label(cell) is not None for cell in answers)
    return bool(_LABEL_COLUMN.fullmatch(column)) or 2 * labels > len(answers)


def _is_no_answer(cell: Any) -> bool:
    return bool(_NO_ANSWER.fullmatch(as_text(cell)))


def _label(cell: Any) -> Stance | None:
    typed = as_text(cell).strip().lower()
    try:
        return _INITIALS.get(typed) or stance_named(typed)
    except InputError:
        return None
