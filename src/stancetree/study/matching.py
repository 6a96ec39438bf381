"""Which row of a batch's output a coder's row means, by a sheet's item or by the user's own id."""

import re
import unicodedata
from collections import defaultdict
from functools import cached_property
from typing import Any

from stancetree.corpus.tables.cells import as_text
from stancetree.study.results import Results
from stancetree.study.sampling import Design, Items, letters_of
from stancetree.study.tables import unguarded

AT_RANDOM = Design(by_verdict=False)


class Unmatched(Exception):
    """Says what is wrong with a row. One that `is_harmless` is passed over with a warning."""

    def __init__(self, fault: str, *, is_harmless: bool = False) -> None:
        super().__init__(fault)
        self.is_harmless = is_harmless


class Matcher:
    def __init__(self, results: Results) -> None:
        self._results = results

    def by_item(self, cell: Any) -> tuple[int, Design]:
        item = as_text(cell).strip().lower()
        if found := self._items.find(item):
            return found
        raise Unmatched(
            f"has the unknown item {item[:40]!r}" if item else "has a label and no item"
        )

    def by_id(self, cell: Any, claim: Any) -> tuple[int, Design]:
        results, typed = self._results, _as_typed(cell)
        if not typed:
            raise Unmatched("has a label and no id")
        places = self._loose_ids.get(_loose(typed), [])
        if typed in self._failed and not any(
            _as_typed(results.rows[p].id) == typed for p in places
        ):
            raise Unmatched("is for a row that failed in the batch", is_harmless=True)
        places = [p for p in places if _as_typed(results.rows[p].id) == typed] or places
        if not places and _loose(typed) not in self._failed:
            raise Unmatched(f"has the unknown id {typed[:40]!r}")
        if wanted := _claim_key(as_text(claim)):
            if wanted not in self._claims:
                raise Unmatched(f"has the unknown claim {as_text(claim)[:60]!r}")
            places = [p for p in places if _claim_key(results.rows[p].claim) == wanted]
        if not places:
            is_failed = _loose(typed) in self._failed
            raise Unmatched(f"has the id {typed[:40]!r}, with no verdict", is_harmless=is_failed)
        if len({results.rows[place].claim for place in places}) > 1:
            raise Unmatched("needs a claim column, as its id was asked several claims")
        if len(places) > 1 and len(set(results.stories[places])) > 1:
            raise Unmatched(f"has the id {typed[:40]!r}, which fits {len(places):,} articles")
        return places[0], AT_RANDOM

    @cached_property
    def _items(self) -> Items:
        return Items.of(self._results)

    @cached_property
    def _loose_ids(self) -> dict[str, list[int]]:
        places = defaultdict(list)
        for place, row in enumerate(self._results.rows):
            places[_loose(_as_typed(row.id))].append(place)
        return places

    @cached_property
    def _failed(self) -> set[str]:
        return {form for own in map(_as_typed, self._results.failed) for form in (own, _loose(own))}

    @cached_property
    def _claims(self) -> set[str]:
        return {_claim_key(claim or "") for claim in self._results.claims.values}


def _as_typed(cell: Any) -> str:
    return unguarded(cell).strip()


def _loose(name: str) -> str:
    """Undo what a spreadsheet or pandas does to an id.

    >>> [_loose(name) for name in ("007", "7.0", "7,00", "'7", "1,007", "A7")]
    ['7', '7', '7', '7', '1007', 'a7']
    """
    name = name.casefold().removeprefix("'")
    if re.fullmatch(r"[0-9]{1,3}(,[0-9]{3})+", name):
        return name.replace(",", "")
    number = re.fullmatch(r"0*([0-9]+)([.,]0+)?", name)
    return number[1] if number else name


def _claim_key(claim: str) -> str:
    return letters_of(unicodedata.normalize("NFC", claim)).casefold()
