"""An article's label made into a sample that keeps what the starting model knew of each sentence.

Taught by verdicts alone, the encoder gives every sentence the article's side, conceded ones too,
and its quotations and commitments decay. So every sentence also imitates its starting logits.
"""

from dataclasses import replace

from stancetree.evaluation.examples import Example
from stancetree.models.stance.heads import Head
from stancetree.records.result import Stance
from stancetree.text.sentences import squeeze
from stancetree.training.stance.adaptation.readings import RowReading
from stancetree.training.stance.samples import Line, Sample, Side

_OPPOSING: dict[Stance, tuple[Side, Head]] = {"pro": ("con", Head.CON), "con": ("pro", Head.PRO)}


def anchored_sample(
    row: Example, start: RowReading, untaught: frozenset[str] = frozenset()
) -> Sample:
    lines = []
    attributed = start.attributed or [0.0] * len(start.sentences)
    for text, paragraph, logits, chance in zip(
        start.sentences, start.paragraphs, start.logits, attributed, strict=True
    ):
        line = Line(text, paragraph, attributed=chance, teacher=tuple(logits))
        if row.label in _OPPOSING:
            side, column = _OPPOSING[row.label]
            # A concession that the label bears out is what the verdict's loss would erase first.
            if logits[column] == max(logits[: Head.HELD]) and logits[Head.HELD] < 0:
                line = replace(line, side=side, held=False)
        lines.append(line)
    return Sample(squeeze(row.claim), tuple(lines), row.label, untaught)
