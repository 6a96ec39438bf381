"""A reading made into a result: the verdict, its quotations, the voices and every unit's part."""

from dataclasses import replace
from typing import Any

from stancetree.discourse.dependencies import Link, breadth_first
from stancetree.evidence.calibration import Calibration
from stancetree.evidence.masses import VACUOUS, Mass, combine
from stancetree.evidence.quotations import select_quotations
from stancetree.evidence.subtrees import subtree_beliefs
from stancetree.methods.default.reading import Reading
from stancetree.methods.default.voices import find_voices
from stancetree.records.result import STANCES, Result, Unit


def judge(
    claim: str,
    reading: Reading,
    calibration: Calibration,
    *,
    sentences: int,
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
        voices=find_voices(reading, stance, sentences),
    )


def _units(reading: Reading) -> list[Unit]:
    article = reading.article
    rows = {unit: row for row, unit in enumerate(reading.read)}
    masses = [
        reading.masses[rows[index]] if index in rows else VACUOUS
        for index in range(len(article.sentences))
    ]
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
            prominence=0.0 if row is None else reading.prominences[row],
            speaker=article.attribution.speakers[index],
        )
        units.append(unit)
    return _in_a_tree(units, masses, article.links) if article.links else units


def _in_a_tree(units: list[Unit], masses: list[Mass], links: list[Link]) -> list[Unit]:
    parents = [link.parent for link in links]
    beliefs = subtree_beliefs(masses, parents, breadth_first(parents))
    return [
        replace(unit, parent=link.parent, relation=link.relation, subtree_belief=belief.to_dict())
        for unit, link, belief in zip(units, links, beliefs, strict=True)
    ]
