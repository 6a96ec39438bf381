"""The default method: sentences read in context, discounted, and combined by Dempster's rule."""

from functools import partial
from pathlib import Path
from typing import Any

from stancetree.discourse.dependencies import breadth_first
from stancetree.evidence.calibration import Calibration
from stancetree.evidence.masses import CONCEDED_BELOW, VACUOUS, combine
from stancetree.evidence.quotations import Candidate, select_quotations
from stancetree.evidence.relevance import early_exit_sample, worth_reading
from stancetree.evidence.subtrees import subtree_beliefs
from stancetree.methods.default.article import analyse
from stancetree.methods.default.reading import Reading
from stancetree.models.catalog import MINILM
from stancetree.models.parser.model import DiscourseModel
from stancetree.models.relevance import Embedder
from stancetree.models.stance.encoder import Device, StanceEncoder, load_network
from stancetree.models.stance.folder import StanceFolder
from stancetree.models.stance.heads import Head
from stancetree.records.result import STANCES, Quotation, Result, Unit
from stancetree.runtime.session import Precision
from stancetree.runtime.threads import remembered, thread_count
from stancetree.text.sentences import squeeze

_ARTICLES_REMEMBERED = 8
_LIKENESS = 2.0  # what a similarity of 1 to the claim adds to a sentence's logit of being quotable
_OFF_TOPIC_BELOW = -2.0  # a logit: about one chance in eight of being on topic


class DefaultMethod:
    """`precision` is int8 on the CPU unless it is given, and fp32 on a GPU."""

    def __init__(
        self,
        model: str | Path | None = None,
        *,
        precision: Precision | None = None,
        device: Device = "cpu",
    ) -> None:
        if precision is None:
            precision = "int8" if device == "cpu" else "fp32"
        folder = StanceFolder.open(model)
        network = load_network(folder, precision, device)
        self._calibration = folder.calibration
        self._embedder = Embedder(precision)
        self._encoder = StanceEncoder(folder, network)
        quantised = precision == "int8"
        self.pairs_at_once = thread_count() if quantised else 1
        parser = DiscourseModel(side_by_side=quantised)
        self._analyse = remembered(
            partial(analyse, embedder=self._embedder, parser=parser), _ARTICLES_REMEMBERED
        )
        self._identity = {
            "method": "default",
            "calibrated": True,
            **folder.identity(),
            "relevance": MINILM.identity(),
            "parser": parser.identity(),
            **network.identity(),
        }

    def explain(self, claim: str, text: str, *, sentences: int) -> Result:
        return judge(claim, self.read(claim, text), self._calibration, sentences, self._identity)

    def read(self, claim: str, text: str) -> Reading:
        """Run the networks over the distinct sentences of the paragraphs that matter."""
        article = self._analyse(text)
        claim = squeeze(claim)
        [claim_vector] = self._embedder.embed([claim])
        distinct = [i for i, original in enumerate(article.duplicate_of) if original is None]

        def layout(indices: list[int]) -> tuple[list[str], list[int]]:
            passages = [squeeze(article.passage(i)) for i in indices]
            return passages, [article.sentences[i].paragraph for i in indices]

        kept = worth_reading(claim_vector, article.vectors[distinct], *layout(distinct))
        read = [index for index, keep in zip(distinct, kept, strict=True) if keep]
        similarity = article.vectors @ claim_vector
        if sample := early_exit_sample(similarity, read):
            logits = self._encoder.read(claim, *layout(sample))
            if logits[:, Head.TOPICAL].max() < _OFF_TOPIC_BELOW:
                return Reading(article, similarity, sample, logits)
        return Reading(article, similarity, read, self._encoder.read(claim, *layout(read)))


def judge(
    claim: str, reading: Reading, calibration: Calibration, sentences: int, model: dict[str, Any]
) -> Result:
    article = reading.article
    probabilities = calibration.probabilities(reading.signals)
    stance = max(STANCES, key=probabilities.__getitem__)
    quotable = reading.logits[:, Head.QUOTABLE] + _LIKENESS * reading.relevance[reading.read]
    rows = zip(reading.read, reading.voiced, quotable.tolist(), reading.commitments, strict=True)
    candidates = [
        Candidate(unit, voiced, score, article.vectors[unit], conceded=held < CONCEDED_BELOW)
        for unit, voiced, score, held in rows
    ]
    units = _units(reading)
    evidence, counter_evidence = (
        [Quotation(i, units[i].start, units[i].end, article.passage(i)) for i in chosen]
        for chosen in select_quotations(candidates, stance, sentences)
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
        units=units,
        model=model,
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
        )
        units.append(unit)
    return units
