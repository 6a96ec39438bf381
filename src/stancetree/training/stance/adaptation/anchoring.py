"""An article's label made into a lesson that keeps what the starting model knew of each sentence.

Taught by verdicts alone, the encoder gives every sentence the article's side, conceded ones too,
and its quotations and commitments decay. So every sentence also imitates its starting logits.
"""

from dataclasses import replace

from stancetree.evaluation.examples import Example
from stancetree.models.stance_encoder import Head
from stancetree.result import Stance
from stancetree.text.sentences import squeeze
from stancetree.training.stance.adaptation.notes import Note
from stancetree.training.stance.lessons import Lesson, Line, Side

_OPPOSING: dict[Stance, tuple[Side, Head]] = {"pro": ("con", Head.CON), "con": ("pro", Head.PRO)}


def anchored_lesson(row: Example, start: Note, untaught: frozenset[str] = frozenset()) -> Lesson:
    lines = []
    for text, paragraph, logits in zip(
        start.sentences, start.paragraphs, start.logits, strict=True
    ):
        line = Line(text, paragraph, teacher=tuple(logits))
        if row.label in _OPPOSING:
            side, column = _OPPOSING[row.label]
            # A concession that the label bears out is what the verdict's loss would erase first.
            if logits[column] == max(logits[: Head.HELD]) and logits[Head.HELD] < 0:
                line = replace(line, side=side, held=False)
        lines.append(line)
    return Lesson(squeeze(row.claim), tuple(lines), row.label, untaught)
