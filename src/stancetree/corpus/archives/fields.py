"""A database's `Label: value` lines, whose labels follow the language of its pages."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

_FIELD = re.compile(r"(?s)([^\W\d_][^:\n]{1,45}):(?!//)\s*(.*)")


class Field(NamedTuple):
    """`role` is what the label means, or None if it is not one that we know."""

    role: str | None
    label: str
    value: str


class Labels:
    """Known labels, given as `role="One label, Another"`.

    Case, spaces and hyphens do not matter, as ProQuest drops and adds spaces at random.
    """

    def __init__(self, **spellings: str) -> None:
        self._roles = {
            compact(label): role for role, own in spellings.items() for label in own.split(",")
        }

    def role(self, label: str) -> str | None:
        return self._roles.get(compact(label))

    def field(self, block: str) -> Field | None:
        """
        >>> Labels(author="Byline, Autor").field("AUTOR: Eva Roth")
        Field(role='author', label='AUTOR', value='Eva Roth')
        """
        found = _FIELD.match(block)
        return found and Field(self.role(found[1]), found[1], found[2])

    def is_known(self, block: str) -> bool:
        return bool((field := self.field(block)) and field.role)

    def values(self, blocks: Iterable[str]) -> Mapping[str, str]:
        """Return the first value given for each role."""
        fields = reversed([field for field in map(self.field, blocks) if field])
        return {field.role: field.value for field in fields if field.role and field.value}


def compact(text: str) -> str:
    return re.sub(r"[\W_]", "", text).casefold()


def blocks_of(text: str) -> list[str]:
    return [block for block in map(str.strip, re.split(r"\n[^\S\n]*\n", text)) if block]
