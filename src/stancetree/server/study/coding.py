"""The coding screen: one article of the blind sample at a time, and nothing of the model's."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from fastapi import Response
from pydantic import BaseModel

from stancetree.errors import InputError
from stancetree.evaluation.coding.sheet import GUIDANCE, Item, items_for
from stancetree.records.result import Stance
from stancetree.server.pages import page
from stancetree.server.study.labels import UNSURE, LabelFiles
from stancetree.study.results import Results
from stancetree.study.sampling import Drawn
from stancetree.text.paragraphs import split_paragraphs

_KEYS = {"pro": "1", "con": "2", "neutral": "3", "unrelated": "4", UNSURE: "0"}


class Label(BaseModel):
    coder: str
    item: str
    label: Stance | Literal["unsure"]


@dataclass
class Sample:
    """`articles` and `text_column` say where the texts are, if the results lack them."""

    results: Results
    drawn: Sequence[Drawn]
    labels: LabelFiles
    articles: Path | None = None
    text_column: str | None = None

    @cached_property
    def items(self) -> list[Item]:
        """Fetched late, since an output with no texts still has shares and rows to show."""
        return items_for(self.drawn, self.results, self.articles, self.text_column)

    def save(self, given: Label) -> None:
        if given.item not in (own.code for own in self.drawn):
            raise InputError("That article is not in the sample. Reload the page.", "bad_field")
        self.labels.save(given.coder, given.item, given.label)


def coding_page(sample: Sample, coder: str, number: int | None) -> Response:
    values = {"study": sample.results, "coder": coder, "guidance": GUIDANCE, "keys": _KEYS}
    try:
        size = len(sample.items)
        if coder:
            return page("study/coding.html", "Coding", **values, **_screen(sample, coder, number))
    except InputError as error:
        return page(
            "study/coder.html", "Coding", **values, size=len(sample.drawn), error=str(error)
        )
    return page("study/coder.html", "Coding", **values, size=size, error=None)


def _screen(sample: Sample, coder: str, number: int | None) -> dict[str, Any]:
    """With no `number`, go to the first article that this coder has not labelled."""
    items, given = sample.items, sample.labels.of(coder)
    waiting = [own for own, item in enumerate(items, start=1) if item.code not in given]
    if number is None or not 1 <= number <= len(items):
        number = waiting[0] if waiting else len(items) + 1
    item = items[number - 1] if number <= len(items) else None
    return {
        "number": number,
        "size": len(items),
        "done": len(items) - len(waiting),
        "item": item,
        "paragraphs": item and [item.text[slice(*own)] for own in split_paragraphs(item.text)],
        "label": item and given.get(item.code),
        "file": str(sample.labels.path(coder)),
    }
