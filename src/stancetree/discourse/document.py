"""A parsed text: its elementary discourse units (EDUs), its sentences, and the tree over them."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from stancetree.discourse.dependencies import Link, to_dependencies
from stancetree.discourse.tree import Tree, sentence_tree
from stancetree.text.sentences import Sentence

SCHEMA = 1

Level = Literal["edu", "sentence"]


@dataclass(frozen=True, slots=True)
class Edu:
    """A half-open span of code points, and the index of the sentence that holds it."""

    start: int
    end: int
    sentence: int


@dataclass(frozen=True, slots=True)
class Discourse:
    """A text and its discourse tree, whose leaves are `edus`."""

    text: str = field(repr=False)
    sentences: list[Sentence] = field(repr=False)
    edus: list[Edu] = field(repr=False)
    tree: Tree = field(repr=False)

    def spans(self, level: Level = "edu") -> list[tuple[int, int]]:
        """Return each unit's half-open span in `text`."""
        units = self.edus if level == "edu" else self.sentences
        return [(unit.start, unit.end) for unit in units]

    def texts(self, level: Level = "edu") -> list[str]:
        return [self.text[start:end] for start, end in self.spans(level)]

    def tree_at(self, level: Level) -> Tree:
        """Return the binary tree whose leaves are the EDUs, or the sentences."""
        if level == "edu":
            return self.tree
        return sentence_tree(self.tree, [edu.sentence for edu in self.edus])

    def dependencies(self, level: Level = "edu") -> list[Link]:
        """Return each unit's parent, its relation to it, and whether it is a nucleus."""
        return to_dependencies(self.tree_at(level))

    def to_dict(self) -> dict[str, Any]:
        """Return the parse as plain values, ready for JSON, and flat however deep the tree."""

        def described(units: Sequence[Edu | Sentence], level: Level) -> list[dict[str, Any]]:
            return [
                {**asdict(unit), "text": self.text[unit.start : unit.end], **asdict(link)}
                for unit, link in zip(units, self.dependencies(level), strict=True)
            ]

        return {
            "schema": SCHEMA,
            "text": self.text,
            "edus": described(self.edus, "edu"),
            "sentences": described(self.sentences, "sentence"),
            "tree": [asdict(join) for join in self.tree.joins],
        }
