"""What the encoder is taught: an article's sentences with whatever is known about them."""

from dataclasses import dataclass, replace
from typing import Literal, Self

from stancetree.records.result import Stance, opposite

Side = Literal["pro", "none", "con"]


@dataclass(frozen=True, slots=True)
class Line:
    """One sentence. A label that is None is not known, and is left out of the loss."""

    text: str
    paragraph: int
    side: Side | None = None
    held: bool | None = None
    rank: int | None = None  # 1 for the best sentence to quote, then 2 and 3; 0 for the rest
    topical: bool | None = None
    attributed: float = 0.0  # the speaker tagger's chance that these are someone else's words
    teacher: tuple[float, ...] | None = None  # another model's logits, to be imitated


@dataclass(frozen=True, slots=True)
class Sample:
    claim: str
    lines: tuple[Line, ...]
    stance: Stance | None
    untaught: frozenset[str] = frozenset()  # terms of the loss to leave out

    def reversed_for(self, opposite_claim: str) -> Self:
        """Return the same article, labelled for a claim that says the contrary."""
        lines = tuple(replace(line, side=opposite(line.side)) for line in self.lines)
        return replace(self, claim=opposite_claim, lines=lines, stance=opposite(self.stance))

    def text(self) -> str:
        """Return the sentences as one article, with blank lines between paragraphs."""
        paragraphs: dict[int, list[str]] = {}
        for line in self.lines:
            paragraphs.setdefault(line.paragraph, []).append(line.text)
        return "\n\n".join(" ".join(sentences) for sentences in paragraphs.values())
