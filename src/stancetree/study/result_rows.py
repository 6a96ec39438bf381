"""What a study needs of one row of a batch's output, the same from every format of it."""

import json
import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from stancetree.corpus.spreadsheet import names_apart
from stancetree.corpus.tables import Row
from stancetree.corpus.tables.cells import as_text, is_blank
from stancetree.errors import InputError
from stancetree.records.result import NOT_ENGLISH, SCHEMA, STANCES, Stance
from stancetree.records.shares import RELATED
from stancetree.study.tables import unguarded

FIELDS = ("claim", "stance", "schema")
_OURS = ("id", "claim", "stance", "reads_as", "needs_review")  # those that can make a group
_FLAT = re.compile(
    r"p_(pro|con|neutral|unrelated)|(counter_)?evidence_\d+(_speaker)?"
    r"|voices_(pro|con|neutral)(_names)?|log_odds|balance|warnings|error_code|error|method|text"
)
_NESTED = re.compile(r"input|probabilities|belief|(counter_)?evidence|units|model|source|voices")
_ABOUT_ENGLISH = "does not look like English"  # a CSV has a warning's words, and not its code
_FROM_ANOTHER_MODEL = "comes from another model"
Heard = tuple[str | None, str | None]  # a voice's name and words


@dataclass(frozen=True, slots=True)
class ResultRow:
    """A row that has a verdict. `voices` counts those for, against and neutral, if it is known."""

    id: str
    claim: str
    stance: Stance
    is_english: bool
    quotation: str | None
    speaker: str | None
    voices: tuple[int, ...] | None
    heard: tuple[Heard | None, ...]
    confidence: float | None
    line: int


@dataclass(frozen=True, slots=True)
class Reading:
    """A row, and the parts of it that are kept in other ways or not at all."""

    row: ResultRow
    cells: dict[str, Any]
    text: str
    quoted: str
    model: dict[str, Any]


def read_row(row: Row) -> Reading | None:
    """Return None for a row that failed."""
    if row.problem:
        raise row.problem
    fields, others = row.fields, {_as_ours(name): cell for name, cell in row.others.items()}
    if not is_blank(schema := fields.get("schema")) and schema not in (SCHEMA, str(SCHEMA), "1.0"):
        raise InputError(
            f"Line {row.line} has schema {schema!r}, and this stancetree reads {SCHEMA}.",
            "unknown_schema",
        )
    if is_blank(typed := fields.get("stance")):
        if "stance" in fields or "error" in others:
            return None
        raise InputError(f"Line {row.line} has no stance.", "missing_field")
    stance = next((own for own in STANCES if own == as_text(typed).strip().lower()), None)
    if stance is None:
        raise InputError(f"Line {row.line} has {typed!r}, which is no verdict.", "bad_row")
    try:
        return _reading(fields, others, stance, row.line)
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise InputError(f"Line {row.line} is no whole result: {error!r}.", "bad_row") from error


@lru_cache
def _as_ours(name: str) -> str:
    """Our own columns keep their meaning if a program has put the header in capitals."""
    return name.lower() if _FLAT.fullmatch(name.lower()) else name


def _reading(fields: dict[str, Any], others: dict[str, Any], stance: Stance, line: int) -> Reading:
    claim, quotations = unguarded(fields.get("claim")), _quotations(others, "evidence")
    voices, heard = _voices(others)
    row = ResultRow(
        as_text(fields["id"]),
        claim,
        stance,
        _is_english(others.get("warnings")),
        quotations[0] if quotations else None,
        _speaker(others) if quotations else None,
        voices,
        heard,
        _confidence(others, stance),
        line,
    )
    quoted = " ".join([*quotations, *_quotations(others, "counter_evidence")])
    return Reading(row, _cells(others), unguarded(others.get("text")), quoted, _model(others))


def _cells(others: dict[str, Any]) -> dict[str, Any]:
    """Name the user's columns as the CSV does, whatever the format."""
    is_nested = isinstance(carried := others.get("input"), dict) or "probabilities" in others
    cells = {
        name: cell
        for name, cell in others.items()
        if not (_FLAT.fullmatch(name) or (is_nested and _NESTED.fullmatch(name)))
    }
    if isinstance(carried, dict):
        cells |= zip(names_apart(list(carried), _OURS), carried.values(), strict=True)
    return cells


def _quotations(others: dict[str, Any], side: str) -> list[str]:
    if isinstance(nested := others.get(side), list):
        return [as_text(found["text"]) for found in nested]
    found: list[str] = []
    while not is_blank(cell := others.get(f"{side}_{len(found) + 1}")):
        found.append(unguarded(cell))
    return found


def _speaker(others: dict[str, Any]) -> str | None:
    if isinstance(nested := others.get("evidence"), list):
        return as_text(nested[0].get("speaker")) or None
    return unguarded(others.get("evidence_1_speaker")) or None


def _confidence(others: dict[str, Any], stance: Stance) -> float | None:
    """A spreadsheet may have saved it with a decimal comma, or as something else altogether."""
    nested = others.get("probabilities")
    cell = nested.get(stance) if isinstance(nested, dict) else others.get(f"p_{stance}")
    try:
        return float(as_text(cell).replace(",", "."))
    except ValueError:
        return None


def _is_english(warnings: Any) -> bool:
    if isinstance(warnings, list):
        return all(notice["code"] != NOT_ENGLISH for notice in warnings)
    return _ABOUT_ENGLISH not in as_text(warnings)


def _voices(others: dict[str, Any]) -> tuple[tuple[int, ...] | None, tuple[Heard | None, ...]]:
    if isinstance(voices := others.get("voices"), list):
        sides = [[voice for voice in voices if voice["stance"] == side] for side in RELATED]
        return tuple(map(len, sides)), tuple(_heard(own[0]) if own else None for own in sides)
    counts = [others.get(f"voices_{side}", "") for side in RELATED]
    if all(map(is_blank, counts)):
        return None, ()
    names = (unguarded(others.get(f"voices_{side}_names")) for side in RELATED)
    return (
        tuple(0 if is_blank(count) else abs(int(float(count))) for count in counts),
        tuple((own.split("; ")[0], None) if own else None for own in names),
    )


def _heard(voice: dict[str, Any]) -> Heard:
    return as_text(voice.get("name")) or None, next(iter(_quotations(voice, "evidence")), None)


def _model(others: dict[str, Any]) -> dict[str, Any]:
    model = others.get("model")
    if isinstance(model, str) and model.startswith("{") and "probabilities" in others:  # Parquet
        model = json.loads(model)
    if not isinstance(model, dict):
        is_later = _FROM_ANOTHER_MODEL in as_text(others.get("warnings"))
        model = {"method": others.get("method"), "name": "[a later one]" * is_later}
    return named_model(model)


def named_model(model: dict[str, Any]) -> dict[str, Any]:
    known = ("method", "name", "revision", "stancetree")
    return {name: as_text(model[name]) for name in known if not is_blank(model.get(name))}
