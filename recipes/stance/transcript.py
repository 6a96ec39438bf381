"""What the default model answered while it trained, kept for the fast model to imitate.

Its training computes these logits anyway, and a pass made for the purpose would take as long as
the fast model's whole run.
"""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from corpora import json_lines, short_hash

from stancetree.training.stance.lessons import Lesson


def record(path: Path, lesson: Lesson, logits: dict[int, list[float]]) -> None:
    rows = [[round(logit, 2) for logit in logits[index]] for index in range(len(lesson.lines))]
    with path.open("a", encoding="utf-8") as file:
        file.write(json.dumps({"lesson": _name(lesson), "logits": rows}) + "\n")


def with_teacher(lessons: Iterable[Lesson], path: Path) -> Iterator[Lesson]:
    """Attach the recorded logits to each lesson that has them."""
    recorded = {row["lesson"]: row["logits"] for row in json_lines(path)}
    for lesson in lessons:
        if rows := recorded.get(_name(lesson)):
            pairs = zip(lesson.lines, rows, strict=True)
            lesson = replace(lesson, lines=tuple(replace(n, teacher=tuple(r)) for n, r in pairs))
        yield lesson


def _name(lesson: Lesson) -> str:
    return short_hash("\n".join([lesson.claim, *(line.text for line in lesson.lines)]))
