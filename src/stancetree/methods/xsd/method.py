"""The `xsd` method: its options in, and a stance tree out as a result."""

from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

from stancetree.discourse.document import Level
from stancetree.evidence.masses import balance, log_odds
from stancetree.methods.xsd.forest import Embed, Forest, ForestReader, Parse
from stancetree.methods.xsd.policies import Policy
from stancetree.methods.xsd.settings import Settings
from stancetree.methods.xsd.tree import StanceTree, grow
from stancetree.models.scorers.hugging_face import Labels
from stancetree.models.scorers.loading import Scorer, load_scorer
from stancetree.records.document import Document
from stancetree.records.result import Quotation, Result, Unit
from stancetree.runtime.session import runtime_identity
from stancetree.text.sentences import squeeze


class XsdMethod:
    """docs/xsd.md describes each option."""

    def __init__(
        self,
        model: str | Path | None = None,
        *,
        scorer: Scorer | str | Path | None = None,
        scorer_labels: Labels | None = None,
        parse: Parse | None = None,
        embed: Embed | None = None,
        level: Level = Settings.level,
        prune: bool = Settings.prune,
        prune_threshold: float = Settings.prune_threshold,
        markers: bool = Settings.markers,
        policy: Policy = Settings.policy,
        theta: float = Settings.theta,
        outline_depth: int = Settings.outline_depth,
        outline_confidence: float = Settings.outline_confidence,
    ) -> None:
        self._settings = Settings(
            level, prune, prune_threshold, markers, policy, theta, outline_depth, outline_confidence
        )
        self._scorer = load_scorer(scorer, labels=scorer_labels, model=model)
        self._reader = ForestReader(parse, embed)
        self._identity = {
            "method": "xsd",
            "calibrated": False,
            **asdict(self._settings),
            "scorer": self._scorer.identity,
            **self._reader.identity,
            **runtime_identity(),
        }

    def explain(self, claim: str, document: Document, *, sentences: int) -> Result:
        text = document.text
        forest = self._reader.read(claim, text)(self._settings.level)
        tree = grow(forest, self._settings, partial(self._scorer.score, squeeze(claim)))
        return _result(claim, text, forest, tree, sentences, dict(self._identity))


def _result(
    claim: str, text: str, forest: Forest, tree: StanceTree, budget: int, model: dict[str, Any]
) -> Result:
    units = [
        Unit(
            *span,
            voiced={"pro": tree.voiced[unit].pro, "con": tree.voiced[unit].con},
            relevance=forest.relevance[unit],
            pruned=unit not in tree.kept,
            mass=tree.masses[unit].to_dict(),
            parent=tree.links[unit].parent,
            relation=tree.links[unit].relation,
            subtree_belief=tree.subtree_beliefs[unit].to_dict(),
        )
        for unit, span in enumerate(forest.spans)
    ]
    is_a_sum = tree.settings.policy == "dempster"
    return Result(
        claim=claim,
        text=text,
        stance=tree.stance,
        probabilities={
            "pro": tree.belief.pro,
            "con": tree.belief.con,
            "neutral": 0.0,
            "unrelated": float(not tree.kept),
        },
        belief=tree.belief.to_dict(),
        log_odds=log_odds(tree.masses) if is_a_sum else None,
        balance=balance(tree.masses) if is_a_sum else None,
        evidence=[
            Quotation(unit, *forest.spans[unit], text[slice(*forest.spans[unit])])
            for unit in tree.explanation(budget)
        ],
        counter_evidence=[],
        units=units,
        model=model,
    )
