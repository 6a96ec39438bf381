"""The model-written articles and claim forms in `data/`. Its README gives the formats."""

import re
from pathlib import Path

from corpora import OWN_DATA, Item, json_lines, short_hash

from stancetree.evaluation.examples import stance_named
from stancetree.training.stance.samples import Line, Sample, Side

_FIELD = re.compile(r"(claim|same|opposite|negated|question|topic): *(.*)")
_SENTENCE = re.compile(r"([PCpc.])([123]?) (.+)")
_SIDES: dict[str, Side] = {"p": "pro", "c": "con", ".": "none"}


class ClaimForms:
    """Other ways to put a claim, by kind."""

    def __init__(self) -> None:
        rows = json_lines(OWN_DATA / "claim-forms.jsonl")
        self._forms: dict[str, dict[str, str]] = {row.pop("claim_sha1"): row for row in rows}
        rows = json_lines(OWN_DATA / "claim-neighbours.jsonl")
        self._neighbours: dict[str, str] = {row["claim_sha1"]: row["neighbour"] for row in rows}

    def neighbour_of(self, claim: str) -> str | None:
        return self._neighbours.get(short_hash(claim))

    def of(self, claim: str) -> dict[str, str]:
        return self._forms.setdefault(short_hash(claim), {})


def written(pattern: str, forms: ClaimForms) -> list[Item]:
    """Read the articles whose file names match, and add their claims' forms to `forms`."""
    paths = sorted((OWN_DATA / "written").glob(pattern))
    return [item for path in paths for item in _read(path, forms)]


def _read(path: Path, forms: ClaimForms) -> list[Item]:
    items = []
    for group in re.split(r"(?m)^(?=claim:)", path.read_text(encoding="utf-8"))[1:]:
        header, *articles = re.split(r"(?m)^# ", group)
        fields = dict(_FIELD.findall(header))
        claim = fields.pop("claim")
        forms.of(claim).update(fields)
        for article in articles:
            label, _, body = article.partition("\n")
            stance = stance_named(label)
            lines = tuple(
                _line(row, number, related=stance != "unrelated")
                for number, paragraph in enumerate(body.strip().split("\n\n"))
                for row in paragraph.strip().splitlines()
            )
            items.append(Item(Sample(claim, lines, stance), claim))
    return items


def _line(row: str, paragraph: int, *, related: bool) -> Line:
    match = _SENTENCE.fullmatch(row)
    if match is None:
        raise ValueError(f"not a tagged sentence: {row!r}")
    tag, rank, text = match.groups()
    topical = False if not related else True if rank or tag != "." else None
    held = None if tag == "." else tag.isupper()
    return Line(text, paragraph, _SIDES[tag.lower()], held, int(rank or 0), topical)
