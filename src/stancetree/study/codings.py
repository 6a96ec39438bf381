"""Labels as coders hand them back, on our sheets or in the user's own tables."""

import logging
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path
from typing import Any

from stancetree.corpus.destination import is_same_file
from stancetree.corpus.tables import Row
from stancetree.corpus.tables.cells import as_text
from stancetree.errors import InputError
from stancetree.records.labels import stance_named
from stancetree.records.result import STANCES, Stance
from stancetree.study.groups import Grouping
from stancetree.study.matching import AT_RANDOM, Matcher, Unmatched
from stancetree.study.results import Indices, Results
from stancetree.study.sampling import Design, strata_of
from stancetree.study.tables import Table, is_file, rows_of

log = logging.getLogger(__name__)

Coding = dict[int, Stance]  # by place in the results
_OWN_LABEL_COLUMN = re.compile(r"(?i)label[\W_]*\d*")
_LABEL_COLUMN = re.compile(r"(?i)(label|stance)[\W_]*\d*")
_NAME_COLUMN = re.compile(r"(?i)(coder|rater|annotator)[\W_]*(name|id)?")
_PROSE_COLUMN = re.compile(r"(?i)(claim|text|notes?|comments?)[\W_]*\d*")
_MODELS_COLUMN = re.compile(r"(?i).*(model|predict|verdict).*")
_NO_ANSWER = re.compile(r"(?i)[\s?–—-]*|\s*(#?n/?a|skip|skipped|unsure)\s*")
_INITIALS = {stance[0]: stance for stance in STANCES}
_FAULTS_SHOWN = 10


@dataclass
class Codings:
    """Each coder's labels, and the ways in which the coded rows were drawn."""

    by_coder: dict[str, Coding] = field(default_factory=dict)
    designs: set[Design] = field(default_factory=set)

    def by_place(self) -> dict[int, list[Stance]]:
        codings = self.by_coder.values()
        places = sorted({place for coding in codings for place in coding})
        return {place: [own[place] for own in codings if place in own] for place in places}

    def strata(self, results: Results, grouping: Grouping) -> Indices:
        """A table of ids is taken to be drawn at random within the groups that are reported."""
        assumed = Design(by_verdict=False, within=grouping)
        designs = [assumed if own == AT_RANDOM else own for own in self.designs]
        return strata_of(results, sorted(designs, key=repr))


def read_codings(tables: Sequence[Table], results: Results, columns: Sequence[str] = ()) -> Codings:
    """Name each coder by a file, a column or a `coder` cell.

    Args:
        columns: The only columns to take labels from, in place of all that hold labels.
    """
    paths = [Path(table) for table in tables if is_file(table)]
    for one, other in combinations(paths, 2):
        if is_same_file(one, other):
            raise InputError(f"{one} is given twice, and would agree with itself.", "bad_option")
    stems = Counter(path.stem for path in paths)
    codings, matcher = Codings(), Matcher(results)
    for number, table in enumerate(tables, start=1):
        name = str(table) if is_file(table) else f"coded table {number}"
        file = stem if stems[stem := Path(name).stem] == 1 else name
        found = _read(_keyed_rows(table, name), name, matcher, columns)
        codings.designs |= found.designs
        for coder, coding in found.by_coder.items():
            own = coder if len(tables) == 1 else f"{file}: {coder}"
            codings.by_coder[file if len(found.by_coder) == 1 else own] = coding
    return codings


def _keyed_rows(table: Table, name: str) -> list[Row]:
    """A user's table may have an `item` column too, but not with a sheet's codes in it."""
    table = table if is_file(table) or hasattr(table, "shape") else list(table)
    try:
        rows = list(rows_of(table, ["item"], [], name))
    except InputError as error:
        if error.code not in ("missing_column", "missing_field"):
            raise
        rows = []
    if any(re.match(r"(?i)\s*s\d-", as_text(row.fields.get("item"))) for row in rows):
        return rows
    try:
        return list(rows_of(table, ["id"], ["claim"], name))
    except InputError as error:
        if error.code not in ("missing_column", "missing_field"):
            raise
        if rows:
            return rows
        way_out = "Give a filled-in sheet, with its item column, or a table with id and label."
        raise InputError(f"{error} {way_out}", error.code) from error


def _read(rows: list[Row], name: str, matcher: Matcher, chosen: Sequence[str]) -> Codings:
    is_sheet = any("item" in row.fields for row in rows)
    names = list(dict.fromkeys(column for row in rows for column in row.others))
    columns = [column for column in names if column.lower() in map(str.lower, chosen)]
    columns = columns if chosen else _label_columns(names, rows, is_sheet=is_sheet)
    signature = next((n for n in names if _NAME_COLUMN.fullmatch(n) and n not in columns), "")
    signers = [" ".join(as_text(row.others.get(signature)).casefold().split()) for row in rows]
    is_stacked = len(set(filter(None, signers))) > 1  # several coders' rows, one under another

    found, faults, blanks, passed, matched = Codings(), [], Counter[str](), 0, 0
    for row, signer in zip(rows, signers, strict=True):
        if row.problem and row.problem.code == "bad_row":
            faults.append(str(row.problem))
            continue
        key = row.fields.get("item" if is_sheet else "id")
        try:
            place, design = (
                matcher.by_item(key) if is_sheet else matcher.by_id(key, row.fields.get("claim"))
            )
        except Unmatched as fault:
            if not all(is_no_answer(row.others.get(column)) for column in columns):
                passed += fault.is_harmless
                faults += [] if fault.is_harmless else [f"Line {row.line} {fault}."]
            continue
        matched += 1
        for column in columns:
            coder = f"{signer} {column}" if len(columns) > 1 else signer
            coder = coder if is_stacked else column
            if is_no_answer(cell := row.others.get(column)):
                blanks[coder] += 1
            elif (label := coded_label(cell)) is None:
                faults.append(f"Line {row.line} has {as_text(cell)[:40]!r} under {column}.")
            elif is_stacked and not signer:
                faults.append(f"Line {row.line} names no {signature}.")
            elif found.by_coder.setdefault(coder, {}).setdefault(place, label) != label:
                faults.append(f"Line {row.line} gives {key} a second, different label.")
            else:
                found.designs.add(design)
    if is_sheet and not matched:
        raise InputError(
            f"No item of {name} is in the batch's output. Give the output that the sheet was drawn "
            "from, with the same rows and verdicts.",
            "wrong_output",
        )
    _check(name, list(dict.fromkeys(faults)), is_sheet=is_sheet, has_labels=bool(found.by_coder))
    for coder, coding in found.by_coder.items():
        if blanks[coder]:
            counts = f"{blanks[coder]:,} of {blanks[coder] + len(coding):,}"
            _warn(f"{name}, {coder}: no answer for {counts} items.")
    if passed:
        _warn(f"{name}: {passed:,} of its rows failed in the batch, so their labels are not used.")
    return found


def _check(name: str, faults: list[str], *, is_sheet: bool, has_labels: bool) -> None:
    if faults:
        more = f" And {len(faults) - _FAULTS_SHOWN:,} more." if faults[_FAULTS_SHOWN:] else ""
        key = "item as it was drawn" if is_sheet else "id, and any claim, as the batch has them"
        raise InputError(
            f"{name}: {' '.join(faults[:_FAULTS_SHOWN])}{more} Each row needs its {key}, and one "
            f"label or a blank. The labels are: {', '.join(STANCES)}.",
            "bad_row",
        )
    if not has_labels:
        raise InputError(
            f"{name} has no labels. Fill in its label column with {', '.join(STANCES)}, or name "
            "the column with --column.",
            "missing_field",
        )


def _warn(message: str) -> None:
    log.warning("Warning: %s", "".join(own if own.isprintable() else " " for own in message))


def _label_columns(names: list[str], rows: list[Row], *, is_sheet: bool) -> list[str]:
    """The user's own table may hold the model's verdicts too, which must not pass for a coder's."""
    holding = [name for name in names if _holds_labels(name, rows)]
    if is_sheet:
        return holding
    ours = {"stance", "reads_as"} if {"schema", "p_pro"} & {*names} else set()
    others = [name for name in holding if name not in ours and not _MODELS_COLUMN.fullmatch(name)]
    return [name for name in others if _OWN_LABEL_COLUMN.fullmatch(name)] or others


def _holds_labels(column: str, rows: list[Row]) -> bool:
    """A column headed with a coder's name is known by what is in it."""
    if _PROSE_COLUMN.fullmatch(column):
        return False
    answers = [cell for row in rows if not is_no_answer(cell := row.others.get(column))]
    labels = sum(coded_label(cell) is not None for cell in answers)
    return bool(_LABEL_COLUMN.fullmatch(column)) or 2 * labels > len(answers)


def is_no_answer(cell: Any) -> bool:
    return bool(_NO_ANSWER.fullmatch(as_text(cell)))


def coded_label(cell: Any) -> Stance | None:
    typed = as_text(cell).strip().lower()
    try:
        return _INITIALS.get(typed) or stance_named(typed)
    except InputError:
        return None
