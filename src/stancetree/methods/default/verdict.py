"""A reading made into a result: the verdict, its quotations, the voices and every unit's part."""

from typing import Any

from stancetree.discourse.dependencies import breadth_first
from stancetree.evidence.calibration import Calibration
from stancetree.evidence.masses import VACUOUS, combine
from stancetree.evidence.quotations import select_quotations
from stancetree.evidence.subtrees import subtree_beliefs
from stancetree.methods.default.reading import Reading
from stancetree.methods.default.voices import find_voices
from stancetree.records.result import STANCES, Genre, Result, Unit


def judge(
    claim: str,
    reading: Reading,
    calibration: Calibration,
    *,
    sentences: int,
    reads_as: Genre,
    model: dict[str, Any],
) -> Result:
    article = reading.article
    probabilities = calibration.probabilities(reading.signals)
    stance = max(STANCES, key=probabilities.__getitem__)
    evidence, counter_evidence = (
        list(map(article.quotation, chosen))
        for chosen in select_quotations(reading.candidates, stance, sentences)
    )
    return Result(
        claim=claim,
        text=article.text,
        stance=stance,
        probabilities=probabilities,
        belief=combine(reading.masses).to_dict(),
        log_odds=reading.signals.log_odds,
        balance=reading.signals.balance,
        evidence=evidence,
        counter_evidence=counter_evidence,
        units=_units(reading),
        model=model,
        reads_as=reads_as,
        voices=find_voices(reading, stance, sentences),
    )


def _units(reading: Reading) -> list[Unit]:
    article = reading.article
    rows = {unit: row for row, unit in enumerate(reading.read)}
    masses = [reading.masses[rows[i]] if i in rows else VACUOUS for i in range(len(article.links))]
    parents = [link.parent for link in article.links]
    beliefs = subtree_beliefs(masses, parents, breadth_first(parents))
    units = []
    for index, sentence in enumerate(article.sentences):
        original = article.duplicate_of[index]
        row = rows.get(index if original is None else original)
        voiced = VACUOUS if row is None else reading.voiced[row]
        unit = Unit(
            sentence.start,
            sentence.end,
            voiced={"pro": voiced.pro, "con": voiced.con},
            commitment=0.0 if row is None else reading.commitments[row],
            relevance=float(reading.relevance[index]),
            pruned=row is None,
            duplicate_of=original,
            mass=masses[index].to_dict(),
            parent=parents[index],
            relation=article.links[index].relation,
            subtree_belief=beliefs[index].to_dict(),
            prominence=0.0 if row is None else reading.prominences[row],
            speaker=article.attribution.speakers[index],
        )
        units.append(unit)
    return units
