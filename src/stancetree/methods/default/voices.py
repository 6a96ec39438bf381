"""Where each person, group or study that an article cites stands, by its own sentences alone."""

from collections import defaultdict

from stancetree.evidence.masses import STRONGEST, Mass, combine, discount, silence_faint
from stancetree.evidence.quotations import select_voice_quotations
from stancetree.methods.default.reading import Reading, prominence
from stancetree.models.stance.heads import Head
from stancetree.records.result import Stance, Voice

_TAKES_A_SIDE = 0.5  # the belief in a side that it takes to be given that side
_ON_THE_CLAIM = 0.0  # a logit


def find_voices(reading: Reading, verdict: Stance, sentences: int) -> list[Voice]:
    """Nobody speaks on a claim in an article that is unrelated to it."""
    article = reading.article
    spoken: dict[int | None, list[int]] = defaultdict(list)
    for row, unit in enumerate(reading.read if verdict != "unrelated" else ()):
        spoken[article.attribution.speakers[unit]].append(row)
    voices = []
    for speaker, cited in enumerate(article.attribution.cited):
        rows = spoken[speaker]
        belief = _belief(reading, rows)
        on_the_claim = [row for row in rows if reading.logits[row, Head.TOPICAL] > _ON_THE_CLAIM]
        stance = _stance(belief, speaks_on_the_claim=bool(on_the_claim))
        candidates = [reading.candidates[row] for row in rows]
        evidence = select_voice_quotations(candidates, stance, sentences)
        mentions = [list(span) for span in cited.mentions]
        quotations = [article.quotation(unit) for unit in evidence]
        voices.append(Voice(cited.name, mentions, stance, belief.to_dict(), quotations))
    return voices


def _belief(reading: Reading, rows: list[int]) -> Mass:
    quotable = reading.logits[rows, Head.QUOTABLE].tolist()
    best = max(quotable, default=0.0)
    masses = [
        discount(reading.voiced[row], reliability=STRONGEST * prominence(own - best))
        for row, own in zip(rows, quotable, strict=True)
    ]
    return combine(silence_faint(masses))


def _stance(belief: Mass, *, speaks_on_the_claim: bool) -> Stance:
    if not speaks_on_the_claim:
        return "unrelated"
    if max(belief.pro, belief.con) <= _TAKES_A_SIDE:
        return "neutral"
    return "pro" if belief.pro > belief.con else "con"
