"""One labelled pair, put through every variant of the stance tree that the paper compares."""

from dataclasses import dataclass, replace
from functools import partial
from time import process_time

from stancetree.evaluation.examples import Example
from stancetree.evaluation.metrics import likelier_side
from stancetree.evaluation.xsd.cache import ScoreCache
from stancetree.methods.xsd.forest import ForestReader
from stancetree.methods.xsd.settings import Settings
from stancetree.methods.xsd.tree import StanceTree, grow
from stancetree.records.result import Stance
from stancetree.text.sentences import squeeze

PRUNE_THRESHOLDS = (0.2, 0.3, 0.4)


@dataclass(frozen=True)
class Trial:
    """A pair that is neither pro nor con gets only the paper's own variant, which is `tree`."""

    example: Example
    trees: dict[str, StanceTree]
    tree_seconds: float
    bare_stance: Stance = "neutral"
    bare_seconds: float = 0.0

    def stance(self, variant: str) -> Stance:
        return self.bare_stance if variant == "bare" else self.trees[variant].stance


def run_trial(
    example: Example, prune_threshold: float, reader: ForestReader, cache: ScoreCache
) -> Trial:
    score = partial(cache.score, squeeze(example.claim))
    published = Settings(prune_threshold=prune_threshold, theta=0.5)

    started = process_time()
    forest_at = reader.read(example.claim, example.text)
    forests = {"sentence": forest_at("sentence")}
    parsing, before = process_time() - started, cache.seconds
    # This variant goes first, so that it is scored and timed just as `explain` would score it.
    trees = {"tree": grow(forests["sentence"], published, score)}
    tree_seconds = parsing + cache.seconds - before
    if example.label not in ("pro", "con"):
        return Trial(example, trees, tree_seconds)

    forests["edu"] = forest_at("edu")
    for name, settings in _variants(published).items():
        trees[name] = grow(forests[settings.level], settings, score)
    before = cache.seconds
    [whole] = score([squeeze(example.text)])
    bare = likelier_side({"pro": whole, "con": 1 - whole})
    return Trial(example, trees, tree_seconds, bare, cache.seconds - before)


def _variants(published: Settings) -> dict[str, Settings]:
    return {
        "unpruned": replace(published, prune=False),
        **{f"pruned at {at}": replace(published, prune_threshold=at) for at in PRUNE_THRESHOLDS},
        "majority": replace(published, policy="majority"),
        "average": replace(published, policy="average"),
        "no markers": replace(published, markers=False),
        "edu": replace(published, level="edu"),
        "edu, no markers": replace(published, level="edu", markers=False),
    }
