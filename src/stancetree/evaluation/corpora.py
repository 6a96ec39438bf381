"""Labelled pairs from a table, or from FNC-1's pair of files."""

import json
import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from stancetree.corpus.tables import Row, read_table
from stancetree.errors import InputError
from stancetree.evaluation.coding.sheet import as_labelled_rows
from stancetree.evaluation.examples import Example, stance_named
from stancetree.text.limits import check_article, check_claim
from stancetree.text.paragraphs import Span


def read_examples(table: Path, bodies: Path | None = None) -> list[Example]:
    """Read the columns claim, text and label, and the spans `key` and `opposing` if they are there.

    With `bodies`, the table has a Body ID in place of each text, as FNC-1 and ARC do.
    """
    texts = None if bodies is None else _read_bodies(bodies)
    required = ["claim", "text" if texts is None else "body id", "label"]
    examples = []
    for row in _whole(as_labelled_rows(read_table(table, required, ["key", "opposing"])), table):
        try:
            examples.append(_example(row, texts))
        except InputError as error:
            raise InputError(f"{table}, line {row.line}: {error}", error.code) from error
    if not examples:
        raise InputError(f"{table} has no labels. Fill in its label column.", "missing_field")
    return examples


def sample(examples: Sequence[Example], size: int | None, seed: int = 0) -> list[Example]:
    if size is None or size >= len(examples):
        return list(examples)
    return random.Random(seed).sample(examples, size)


def mismatched(examples: Sequence[Example], seed: int = 0) -> list[Example]:
    """Pair each article with a claim that the table never pairs it with, as unrelated."""
    chance = random.Random(seed)
    claims = sorted({example.claim for example in examples})
    own: dict[str, set[str]] = {}
    for example in examples:
        own.setdefault(example.text, set()).add(example.claim)
    if any(len(paired) == len(claims) for paired in own.values()):
        raise InputError("Mismatching needs articles on at least two claims.", "bad_table")
    return [
        replace(
            example,
            claim=chance.choice([claim for claim in claims if claim not in own[example.text]]),
            label="unrelated",
            key=(),
            opposing=(),
        )
        for example in examples
    ]


def _read_bodies(path: Path) -> dict[str, str]:
    texts: dict[str, str] = {}
    for row in _whole(read_table(path, ["body id", "text"]), path):
        name, text = str(row.fields["body id"]).strip(), row.fields["text"]
        if texts.setdefault(name, text) != text:
            raise InputError(
                f"{path}, line {row.line}: The Body ID {name!r} already has another text.",
                "bad_row",
            )
    return texts


def _whole(rows: Iterable[Row], path: Path) -> Iterator[Row]:
    """A score over some of the rows would mislead, so one bad row stops an evaluation."""
    for row in rows:
        if row.problem:
            raise InputError(f"{path}: {row.problem}", row.problem.code)
        yield row


def _example(row: Row, texts: dict[str, str] | None) -> Example:
    fields = row.fields
    if texts is None:
        text = fields["text"]
    elif (text := texts.get(str(fields["body id"]).strip())) is None:
        raise InputError(f"No body has the id {fields['body id']!r}.", "missing_field")
    check_claim(fields["claim"])
    check_article(text)
    label = stance_named(str(fields["label"]))
    key, opposing = (_spans(row, name, len(text)) for name in ("key", "opposing"))
    return Example(fields["claim"], text, label, key, opposing)


def _spans(row: Row, name: str, length: int) -> tuple[Span, ...]:
    cell = row.fields.get(name) or []
    try:
        pairs = json.loads(cell) if isinstance(cell, str) else cell
        spans = tuple((int(start), int(end)) for start, end in pairs)
    except (OverflowError, TypeError, ValueError) as error:
        raise InputError(f"{name} must be a list of [start, end] pairs.", "bad_row") from error
    for start, end in spans:
        if not 0 <= start < end <= length:
            raise InputError(
                f"{name} has [{start}, {end}], which is no span of a text of {length:,} "
                "characters.",
                "bad_row",
            )
    return spans
