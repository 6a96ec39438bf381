"""The wrong verdicts that were given with most confidence, written out for reading."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from stancetree.batch.outputs import json_line
from stancetree.corpus.spreadsheet import csv_file
from stancetree.evaluation.stance.scores import REPORT_SCHEMA, Outcome
from stancetree.render.terminal import wrapped

MISTAKE_SUFFIXES = (".txt", ".csv", ".jsonl")
_COLUMNS = ("claim", "label", "stance", "confidence", "evidence", "counter_evidence", "text")


def worst_mistakes(outcomes: Sequence[Outcome], most: int) -> list[dict[str, Any]]:
    wrong = [outcome for outcome in outcomes if not outcome.is_correct]
    wrong.sort(key=lambda outcome: -outcome.confidence)
    return [_record(outcome) for outcome in wrong[:most]]


def write_mistakes(mistakes: Sequence[dict[str, Any]], path: Path) -> None:
    match path.suffix.lower():
        case ".jsonl":
            content = "".join(json_line({"schema": REPORT_SCHEMA, **own}) for own in mistakes)
        case ".csv":
            rows = ([_cell(own[name]) for name in _COLUMNS] for own in mistakes)
            content = csv_file([_COLUMNS, *rows])
        case _:
            content = "\n".join(_page(own, n) for n, own in enumerate(mistakes, start=1))
    path.write_bytes(content.encode())


def _record(outcome: Outcome) -> dict[str, Any]:
    example = outcome.example
    return {
        "claim": example.claim,
        "label": example.label,
        "stance": outcome.stance,
        "confidence": outcome.confidence,
        "evidence": [example.text[start:end] for start, end in outcome.quoted],
        "counter_evidence": [example.text[start:end] for start, end in outcome.counter_quoted],
        "text": example.text,
    }


def _cell(value: Any) -> Any:
    return "\n".join(value) if isinstance(value, list) else value


def _page(mistake: dict[str, Any], number: int) -> str:
    paragraphs = filter(str.strip, mistake["text"].splitlines())
    lines = [
        f"==== Error {number} ====",
        wrapped(mistake["claim"], "Claim:      "),
        f"Label:      {mistake['label']}",
        f"Verdict:    {mistake['stance']}, with confidence {mistake['confidence']:.3f}",
        *(wrapped(f"“{text}”", "Evidence:   ") for text in mistake["evidence"]),
        *(wrapped(f"“{text}”", "Other side: ") for text in mistake["counter_evidence"]),
        *(f"\n{wrapped(paragraph, '    ')}" for paragraph in paragraphs),
    ]
    return "\n".join(lines) + "\n"
