"""A detector and an embedder that go by a few words, so that reports are tested with no model."""

import re
import threading
import zlib
from dataclasses import replace
from unittest.mock import patch

import numpy as np

from stancetree import Detector, Quotation, Result, Unit, Voice, compare_articles
from stancetree.discourse.dependencies import breadth_first
from stancetree.evidence import masses as dempster
from stancetree.evidence.masses import Mass
from stancetree.evidence.subtrees import subtree_beliefs
from stancetree.records.result import STANCES
from stancetree.text.sentences import split_sentences

CLAIM = "Trams should return"
ARTICLE = """Trams again 🚋

The plan 👩‍👩‍👧 comes up on Monday. Some say that trams are good for shops. The noise is bad.

The cost is bad for everyone. The view is good. The digging would be awful."""
STORY = """Council weighs trams

The vote is on Monday. Mayor Ann Lee said trams are good. Mayor Ann Lee said the rails are laid.

Bo Ray said the digging is awful. Bo Ray said the cost is bad. Someone said the noise is bad.

The clerk said the tram plan is long. A baker said bread is dear."""
HOSTILE = (
    """<img src=x onerror="document.title='hacked'"></script></style></title></textarea>"""
    """<script>document.title='hacked'</script>'">{{ 7 * 7 }} &amp;"""
)
_WORDS = {"good": Mass(0.5, 0.1), "bad": Mass(0.05, 0.6), "awful": Mass(con=0.9)}


def scripted_result(text=ARTICLE, claim=CLAIM, parent_of=lambda unit: (unit - 1) // 2, limit=3):
    """By default the tree is binary, with the first sentence at its root."""
    units = [_unit(text, found.start, found.end) for found in split_sentences(text)]
    masses = [Mass(unit.mass["pro"], unit.mass["con"]) for unit in units]
    parents = [parent_of(unit) if unit else None for unit in range(len(units))]
    beliefs = subtree_beliefs(masses, parents, breadth_first(parents))
    units = [
        replace(
            unit,
            parent=parent,
            relation=None if parent is None else "elaboration",
            subtree_belief=belief.to_dict(),
        )
        for unit, parent, belief in zip(units, parents, beliefs, strict=True)
    ]
    log_odds = dempster.log_odds(masses)
    stance = "pro" if log_odds > 0.1 else "con" if log_odds < -0.1 else "neutral"
    stance = stance if "tram" in text.lower() else "unrelated"

    def quoting(side):
        chosen = [(i, unit) for i, unit in enumerate(units) if unit.voiced.get(side, 0) >= 0.5]
        return [Quotation(i, u.start, u.end, text[u.start : u.end]) for i, u in chosen[:limit]]

    return Result(
        claim=claim,
        text=text,
        stance=stance,
        probabilities={name: 0.85 if name == stance else 0.05 for name in STANCES},
        belief=dempster.combine(masses).to_dict(),
        log_odds=log_odds,
        balance=dempster.balance(masses),
        evidence=quoting("pro") + quoting("con") if stance == "neutral" else quoting(stance),
        counter_evidence=quoting({"pro": "con", "con": "pro"}.get(stance)),
        units=units,
        model={"method": "default", "calibrated": True},
    )


def with_voices(result, reads_as="news"):
    """A sentence belongs to whoever "said" it, and is read only if it has a side or a tram."""
    units, spoken = [], {}
    for index, unit in enumerate(result.units):
        text = result.text[unit.start : unit.end]
        if " said " in text:
            name = text.split(" said ")[0]
            said = Quotation(index, unit.start, unit.end, text, speaker=_known(name))
            spoken.setdefault(name, []).append(said)
            unit = replace(unit, speaker=list(spoken).index(name), commitment=0.0)
            unit = replace(unit, mass=Mass().to_dict())
        units.append(replace(unit, pruned=not (any(unit.voiced.values()) or "tram" in text)))

    def voice(name, said):
        said = [own for own in said if not units[own.unit].pruned]
        belief = dempster.combine([Mass(**units[own.unit].voiced) for own in said])
        side = "pro" if belief.pro > belief.con else "con" if belief.con else "neutral"
        return Voice(_known(name), [], side if said else "unrelated", belief.to_dict(), said)

    credited = {own.unit: own for said in spoken.values() for own in said}
    return replace(
        result,
        units=units,
        evidence=[credited.get(own.unit, own) for own in result.evidence],
        counter_evidence=[credited.get(own.unit, own) for own in result.counter_evidence],
        model=result.model | {"read": "selected"},
        reads_as=reads_as,
        voices=[voice(name, said) for name, said in spoken.items()],
    )


def _known(name):
    return None if name == "Someone" else name


def without_masses(result):
    """As the memory network gives it."""
    units = [Unit(unit.start, unit.end) for unit in result.units]
    return replace(result, belief=None, log_odds=None, balance=None, units=units)


def scripted_comparison(texts, claim=CLAIM, voices=False):
    detector = _AttributingDetector() if voices else ScriptedDetector()
    with patch("stancetree.compare.run.load_embedder", lambda: embed_words):
        return compare_articles(claim, texts=texts, detector=detector)


def _unit(text, start, end):
    voiced = next((mass for word, mass in _WORDS.items() if word in text[start:end]), Mass())
    commitment = 0.05 if text.startswith("Some say", start) else 0.95
    mass = dempster.discount(voiced, reliability=commitment).to_dict()
    return Unit(start, end, {"pro": voiced.pro, "con": voiced.con}, commitment, mass=mass)


class _ScriptedMethod:
    def explain(self, claim, document, *, sentences):
        return scripted_result(document.text, claim, limit=sentences)


class ScriptedDetector(Detector):
    def __init__(self, **options):
        self._method, self._version = _ScriptedMethod(), "0.0"


class _AttributingDetector(ScriptedDetector):
    def explain(self, claim, article, *, sentences):
        return with_voices(super().explain(claim, article, sentences=sentences))


def embed_words(texts):
    """Texts are as alike as their longer words."""
    vectors = np.full((len(texts), 512), 1e-6, np.float32)
    for row, text in enumerate(texts):
        for word in re.findall(r"\w{5,}", text.lower()):
            vectors[row, zlib.crc32(word.encode()) % 512] += 1
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


class PairedDetector(ScriptedDetector):
    """Answers a text that starts with "Together" only while another such is being answered."""

    pairs_at_once = 2

    def __init__(self):
        super().__init__()
        self._both = threading.Barrier(2, timeout=30)

    def explain(self, claim, article, *, sentences):
        if article.startswith("Together"):
            self._both.wait()
        return super().explain(claim, article, sentences=sentences)


class GatedDetector(ScriptedDetector):
    """Holds an article that starts with "Slow" until the gate is opened."""

    def __init__(self):
        super().__init__()
        self.gate, self.asked = threading.Event(), []

    def explain(self, claim, article, **options):
        self.asked.append((claim, article.text if hasattr(article, "text") else article))
        assert not self.asked[-1][1].startswith("Slow") or self.gate.wait(30)
        return super().explain(claim, article, **options)

    def find_claims(self, article, *, count=3):
        return [Quotation(0, 0, 0, line) for line in article.text.splitlines() if "must" in line]
