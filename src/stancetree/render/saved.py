"""A saved result or comparison, checked before it is drawn, since a file can have been edited."""

from collections.abc import Iterable
from typing import Any

from stancetree.discourse.dependencies import breadth_first
from stancetree.errors import InputError
from stancetree.records.comparison import Appearance, Comparison, distinct_results
from stancetree.records.result import STANCES, Result

_SIDES = {"pro", "con"}


def open_saved(stored: dict[str, Any]) -> Result | Comparison:
    from pydantic import TypeAdapter, ValidationError

    kind: type[Result | Comparison] = Comparison if "arguments" in stored else Result
    kind.from_dict(stored)  # for its account of a wrong schema or a missing field
    try:
        report: Result | Comparison = TypeAdapter(kind).validate_python(stored)
    except ValidationError as error:
        field = ".".join(map(str, error.errors()[0]["loc"]))
        raise InputError(f"The saved {field} is of the wrong type.", "bad_result") from error
    if isinstance(report, Comparison):
        _check_comparison(report)
    else:
        _check_result(report)
    return report


def _check_result(result: Result) -> None:
    units, voices = result.units, result.voices or []
    spoken = [quotation for voice in voices for quotation in voice.evidence]
    quotations = [*result.evidence, *result.counter_evidence, *spoken]
    mentions = [span for voice in voices for span in voice.mentions]
    parents = [unit.parent for unit in units]
    ends = [0, *(edge for unit in units for edge in (unit.start, unit.end)), len(result.text)]
    masses = [result.belief, *(mass for u in units for mass in (u.mass, u.subtree_belief))]
    masses += [voice.belief for voice in voices]
    _require("offsets", ends == sorted(ends))
    _require("speakers", _index((u.speaker for u in units if u.speaker is not None), len(voices)))
    _require("mentions", all(len(s) == 2 and 0 <= s[0] <= s[1] <= ends[-1] for s in mentions))
    _require("parents", _index((p for p in parents if p is not None), len(units)))
    _require("parents", len(breadth_first(parents)) == len(units))
    _require("quotations", _index((quotation.unit for quotation in quotations), len(units)))
    _require("quotations", all(result.text[q.start : q.end] == q.text for q in quotations))
    _require("probabilities", _are_shares(result.probabilities, set(STANCES)))
    _require("masses", all(_are_shares(mass, {*_SIDES, "uncertain"}) for mass in masses))
    _require("masses", all(_are_shares(unit.voiced, _SIDES) for unit in units))


def _check_comparison(comparison: Comparison) -> None:
    entries, results = comparison.articles, distinct_results(comparison.articles)
    statements = [said for argument in comparison.arguments for said in argument.quotations]
    appearances = [own for speaker in comparison.voices or [] for own in speaker.appearances]
    cited = {
        Appearance(article, index, voice.stance)
        for article, result in results.items()
        for index, voice in enumerate(result.voices or [])
    }
    _require("articles", bool(results))
    _require("copies", {entry.duplicate_of for entry in entries} <= {None, *results})
    _require("arguments", all(argument.quotations for argument in comparison.arguments))
    _require("arguments", {said.article for said in statements} <= results.keys())
    _require("arguments", all(_index([s.unit], len(results[s.article].units)) for s in statements))
    _require("voices", cited.issuperset(appearances))
    for entry in entries:
        if entry.result is not None:
            _check_result(entry.result)


def _index(indices: Iterable[int], size: int) -> bool:
    return all(0 <= index < size for index in indices)


def _are_shares(shares: dict[str, float] | None, names: set[str]) -> bool:
    if shares is None:
        return True
    in_range = all(0 <= share <= 1 + 1e-6 for share in shares.values())
    return shares.keys() == names and in_range and shares["pro"] + shares["con"] <= 1 + 1e-6


def _require(part: str, holds: bool) -> None:
    if not holds:
        raise InputError(f"The saved {part} are damaged: they do not fit the rest.", "bad_result")
