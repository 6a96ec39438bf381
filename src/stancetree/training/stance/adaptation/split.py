"""A table cut into rows to train on, rows to calibrate on and rows to report on."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from stancetree.errors import InputError
from stancetree.evaluation.corpora import sample
from stancetree.evaluation.examples import Example
from stancetree.evaluation.stories import story_numbers
from stancetree.text.copies import bare
from stancetree.training.stance.adaptation.repeats import article_numbers, distinct_pairs

FEWEST_ROWS = 20
# Each held-out part's share of the table, and the most rows that it is worth.
_HELD_OUT = {"test": (0.2, 500), "calibration": (0.15, 300)}


@dataclass(frozen=True)
class Split:
    """No article is in two parts. `unseen` is what the test rows have that the others lack."""

    training: list[Example]
    calibration: list[Example]
    test: list[Example]
    unseen: Literal["claims", "articles"]
    left_out: dict[str, int]  # rows, by reason


def split_table(
    examples: Sequence[Example], test: Sequence[Example] | None = None, *, most_rows: int
) -> Split:
    """Hold out whole claims where the table allows it, and otherwise whole articles.

    `test` takes the place of held-out test rows. The cut does not depend on the training seed, so
    that runs can be compared.
    """
    distinct, tied = distinct_pairs(examples)
    drawn, given = sample(distinct, most_rows), sample(test or (), most_rows)
    article = article_numbers(row.text for row in (*drawn, *given))
    barred = {article[row.text] for row in given}
    rows = [row for row in drawn if article[row.text] not in barred]
    left_out = {
        "repeats": len(examples) - len(distinct) - tied,
        "tied": tied,
        "unsampled": len(distinct) - len(drawn) + len(test or ()) - len(given),
        "in_test_table": len(drawn) - len(rows),
    }
    if len(rows) < FEWEST_ROWS:
        without = ", once repeats and the test table's articles are left out" * bool(given)
        raise InputError(
            f"Training needs at least {FEWEST_ROWS} distinct rows, and the table has "
            f"{len(rows)}{without}. Label more: a few hundred are needed to measure a gain.",
            "too_few_rows",
        )

    names = ["calibration"] if given else list(_HELD_OUT)
    by_article = [(article[row.text],) * 2 for row in rows]
    parts = _cut(rows, _stories(rows, article), names) or _cut(rows, by_article, names)
    if parts is None:
        raise InputError(
            "Too many rows share one article, or copies of it, for any to be held out. "
            "Label more articles.",
            "too_few_rows",
        )
    if len(labels := {row.label for row in parts["training"]}) < 2:
        raise InputError(
            f"Every row to train on is labelled {labels.pop()}, so a model would learn to give "
            "that answer to anything. Add rows with another label.",
            "one_label",
        )
    left_out["straddling"] = len(rows) - sum(map(len, parts.values()))
    training, calibration, tested = parts["training"], parts["calibration"], given or parts["test"]
    known = {bare(row.claim) for row in (*training, *calibration)}
    return Split(
        training,
        calibration,
        tested,
        "articles" if any(bare(row.claim) in known for row in tested) else "claims",
        {reason: count for reason, count in left_out.items() if count},
    )


def _stories(rows: Sequence[Example], article: Mapping[str, int]) -> list[tuple[int, int]]:
    """Return the story of each row's claim, and of its article. An unrelated pair's may differ."""
    keyed = [Example(bare(row.claim), f"#{article[row.text]}", row.label) for row in rows]
    story = story_numbers(keyed)
    home: dict[str, int] = {}
    # An article that is related to no claim goes with the first that it was asked.
    for row in sorted(keyed, key=lambda row: row.label == "unrelated"):
        home.setdefault(row.text, story[row.claim])
    return [(story[row.claim], home[row.text]) for row in keyed]


def _cut(
    rows: Sequence[Example], groups: Sequence[tuple[int, int]], names: Sequence[str]
) -> dict[str, list[Example]] | None:
    """Deal whole groups into the named parts, and the rest into training, if their sizes allow."""
    sizes = Counter(group for group, _ in groups)
    waiting = sorted(sizes)
    random.Random(0).shuffle(waiting)
    part_of: dict[int, str] = {}
    for name in names:
        share, most = _HELD_OUT[name]
        wanted, taken = min(share * len(rows), most), 0
        for group in waiting:
            if taken + sizes[group] <= wanted:
                part_of[group], taken = name, taken + sizes[group]
        waiting = [group for group in waiting if group not in part_of]
        if taken < wanted / 2 and waiting:
            smallest = min(waiting, key=sizes.__getitem__)
            part_of[smallest] = name
            waiting.remove(smallest)
    parts: dict[str, list[Example]] = {name: [] for name in ("training", *names)}
    for row, halves in zip(rows, groups, strict=True):
        of_claim, of_article = (part_of.get(group, "training") for group in halves)
        if of_claim == of_article:
            parts[of_claim].append(row)
    enough = 2 * sum(sizes[group] for group in waiting) >= len(rows)
    return parts if enough and all(parts.values()) else None
