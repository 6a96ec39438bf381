"""A coding sheet: claims and whole articles, with nothing that the model said of them."""

import io
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count, takewhile
from pathlib import Path
from typing import Any, NamedTuple

from stancetree.corpus.pending import row_id
from stancetree.corpus.sources import read_corpus
from stancetree.corpus.spreadsheet import csv_file
from stancetree.corpus.tables import Row
from stancetree.corpus.tables.cells import as_text, is_blank
from stancetree.errors import InputError
from stancetree.records.result import STANCES
from stancetree.render.wording import VERDICTS
from stancetree.study.codings import coded_label, is_no_answer
from stancetree.study.results import Results
from stancetree.study.sampling import ITEM, Drawn
from stancetree.study.tables import unguarded

SHEET_SUFFIXES = (".xlsx", ".csv")
CONTINUES = " [continues in the next column]"
_CONTINUES_AS_SAVED = re.compile(re.escape(CONTINUES).replace(r"\ ", r"\s") + r"\s*$")
_WIDTHS = {"item": 17, "label": 11, "notes": 18, "claim": 32}
# Excel shows no row taller than 409 points, which is 27 lines, and hides the rest of a cell.
_TEXT_WIDTH, _LINES_A_CELL, _POINTS_A_LINE = 100, 24, 15
_LINE = re.compile(rf".{{0,{_TEXT_WIDTH}}}(?:\s|\Z)|.{{{_TEXT_WIDTH}}}")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
GUIDANCE = [
    "If the claim is a question, pro means yes. If it is a topic, pro means in favour.",
    "Code the author's own view, and not the views that the text reports or concedes.",
]
_INSTRUCTIONS = [
    "Read the claim and the whole text. In the label column, say where the author stands.",
    *(f"{stance}: {meaning}." for stance, meaning in VERDICTS.items()),
    *GUIDANCE,
    "A long text continues in the columns to its right.",
    "Leave the label blank if you cannot tell. Work alone, and do not change the item column.",
]


class Item(NamedTuple):
    code: str
    claim: str
    text: str


def items_for(
    drawn: Sequence[Drawn],
    results: Results,
    articles: Path | None = None,
    text_column: str | None = None,
) -> list[Item]:
    """Take each text from results that kept theirs, or by id from the table that the batch read."""
    rows = [results.rows[own.place] for own in drawn]
    by_id = _texts_by_id(articles, text_column, {row.id for row in rows}) if articles else None
    items = []
    for own, row in zip(drawn, rows, strict=True):
        if is_blank(text := as_text(by_id[row.id] if by_id else results.text(own.place))):
            raise InputError(
                f"{results.name} does not have the whole text of id {row.id}: --brief leaves texts "
                "out, and a CSV cuts long ones. Pass the table that the batch read as --articles.",
                "missing_field",
            )
        items.append(Item(own.code, row.claim, text))
    return items


def write_sheet(items: Sequence[Item], path: Path) -> None:
    rows = [[item.code, "", "", item.claim, *pieces_of(item.text)] for item in items]
    width = max(map(len, rows))
    header = [*_WIDTHS, "text", *(f"text {n}" for n in range(2, width - len(_WIDTHS) + 1))]
    table = [header, *(row + [""] * (width - len(row)) for row in rows)]
    path.write_bytes(csv_file(table).encode() if path.suffix.lower() == ".csv" else _xlsx(table))


def pieces_of(text: str) -> list[str]:
    """Split a text between words, into pieces that a spreadsheet's cell can show whole."""
    lines = list(filter(None, _LINE.findall(text.rstrip())))
    *pieces, last = (
        "".join(lines[start : start + _LINES_A_CELL])
        for start in range(0, len(lines), _LINES_A_CELL)
    )
    return [*(piece + CONTINUES for piece in pieces), last]


def as_labelled_rows(rows: Iterable[Row]) -> Iterator[Row]:
    """Let a filled-in sheet serve as a labelled table. Any other table's rows pass unchanged."""
    for row in rows:
        cells = {name.strip().lower(): cell for name, cell in row.others.items()}
        if not ITEM.fullmatch(as_text(cells.get("item")).strip().lower()):
            yield row
        elif not is_no_answer(label := row.fields.get("label")):
            more = takewhile(bool, (cells.get(f"text {n}") for n in count(2)))
            pieces = map(unguarded, (row.fields.get("text"), *more))
            text = "".join(_CONTINUES_AS_SAVED.sub("", piece) for piece in pieces)
            claim = unguarded(row.fields.get("claim"))
            whole = {"claim": claim, "text": text, "label": coded_label(label) or label}
            yield replace(row, fields=row.fields | whole)


def _texts_by_id(table: Path, text_column: str | None, wanted: Collection[str]) -> dict[str, Any]:
    texts: dict[str, Any] = {}
    for number, article in enumerate(read_corpus(table, chosen={"text": text_column}), start=1):
        row = article.as_row()
        name, text = row_id(row, number), row.fields.get("text")
        if name in wanted and not row.problem and texts.setdefault(name, text) != text:
            raise InputError(
                f"{table} has several texts with the id {name!r}, and --articles needs one.",
                "bad_row",
            )
    if missing := sorted(set(wanted) - texts.keys()):
        raise InputError(
            f"{table} has no text with the id {missing[0]!r}. Give the table that the batch read.",
            "missing_field",
        )
    return texts


def _xlsx(table: list[list[str]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font
    from openpyxl.worksheet.datavalidation import DataValidation

    book = Workbook()
    sheet = book.active
    sheet.title, sheet.freeze_panes = "Coding", "E2"
    wrapped = Alignment(wrap_text=True, vertical="top")
    for number, row in enumerate(table, start=1):
        for column, text in enumerate(row, start=1):
            if text:
                cell = sheet.cell(number, column, _NOT_IN_XML.sub(" ", text))
                # Text that starts with = is no formula, now or after a coder clicks into it.
                cell.data_type, cell.quotePrefix, cell.alignment = "s", True, wrapped
        if number > 1:
            lines = max(len(_LINE.findall(row[len(_WIDTHS)])), len(row[3]) // 25 + 1)
            sheet.row_dimensions[number].height = _POINTS_A_LINE * min(lines + 1, 27)
    for cell in sheet[1]:
        cell.font = Font(bold=True)
        sheet.column_dimensions[cell.column_letter].width = _WIDTHS.get(cell.value, _TEXT_WIDTH)
    choices = f'"{",".join(STANCES)}"'
    sheet.add_data_validation(
        DataValidation(type="list", formula1=choices, allow_blank=True, sqref=f"B2:B{len(table)}")
    )
    instructions = book.create_sheet("Instructions")
    for line in _INSTRUCTIONS:
        instructions.append([line])
    book.save(saved := io.BytesIO())
    return saved.getvalue()
