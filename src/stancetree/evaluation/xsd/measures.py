"""The paper's experiments, each a way to turn one corpus's trials into a figure."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from statistics import fmean
from typing import Literal

from stancetree.evaluation import metrics
from stancetree.evaluation.bootstrap import Counts
from stancetree.evaluation.xsd.trials import PRUNE_THRESHOLDS, Trial
from stancetree.records.result import Stance

THETAS = (0.5, 0.6, 0.9, 0.99)


@dataclass(frozen=True)
class Figure:
    """A value, and its bootstrap resamples if it is given with an interval."""

    value: float
    resamples: Counts | None = None


class Measurer:
    """One corpus's figures. A method returns None where the corpus has nothing to measure."""

    def __init__(self, trials: Sequence[Trial]) -> None:
        self._trials = trials
        self._sided = [trial for trial in trials if trial.example.label in ("pro", "con")]

    def f1(self, variant: str, minus: str | None = None) -> Figure:
        """Pro against con. The variants share their draws, so a difference's interval is paired."""
        value, resamples = self._f1[variant]
        if minus is None:
            return Figure(value, resamples)
        return Figure(value - self._f1[minus][0], resamples - self._f1[minus][1])

    def three_class_f1(self, theta: float) -> Figure | None:
        if len(self._sided) == len(self._trials):
            return None
        trees = [trial.trees["tree"] for trial in self._trials]
        stances = [replace(t, settings=replace(t.settings, theta=theta)).stance for t in trees]
        return Figure(*_macro_f1(self._trials, stances))

    def share_removed(self, variant: str) -> Figure:
        trees = [trial.trees[variant] for trial in self._sided]
        return Figure(fmean(1 - len(tree.kept) / len(tree.links) for tree in trees))

    def share_emptied(self) -> Figure:
        return Figure(fmean(not trial.trees["tree"].kept for trial in self._sided))

    def share_just_the_opening(self, length: int) -> Figure | None:
        """Among the articles that have more sentences than that, and so leave a choice."""
        trees = [trial.trees["tree"] for trial in self._sided]
        chosen = [set(tree.explanation(length)) for tree in trees if len(tree.links) > length]
        return Figure(fmean(own == set(range(length)) for own in chosen)) if chosen else None

    def time_over_bare(self) -> Figure | None:
        bare = sum(trial.bare_seconds for trial in self._sided)
        return Figure(sum(trial.tree_seconds for trial in self._sided) / bare) if bare else None

    @cached_property
    def _f1(self) -> dict[str, tuple[float, Counts]]:
        return {
            variant: _macro_f1(self._sided, [trial.stance(variant) for trial in self._sided])
            for variant in ("bare", *self._sided[0].trees)
        }


def _macro_f1(trials: Sequence[Trial], stances: list[Stance]) -> tuple[float, Counts]:
    gold = [_merged(trial.example.label) for trial in trials]
    predicted = list(map(_merged, stances))
    claims = [trial.example.claim for trial in trials]
    value = float(metrics.macro_f1(metrics.confusion(gold, predicted)))
    return value, metrics.macro_f1(metrics.resampled_confusions(gold, predicted, claims))


def _merged(stance: Stance) -> Stance:
    """The paper has one class, "other", for all that is not pro or con."""
    return "neutral" if stance == "unrelated" else stance


@dataclass(frozen=True)
class Experiment:
    """`paper` is what the paper reports, on its own models and corpora."""

    name: str
    kind: Literal["f1", "difference", "share", "ratio"]
    measure: Callable[[Measurer], Figure | None]
    paper: str = ""


def _difference(name: str, variant: str, minus: str, paper: str = "") -> Experiment:
    return Experiment(name, "difference", partial(Measurer.f1, variant=variant, minus=minus), paper)


EXPERIMENTS = (
    Experiment("Bare model, macro-F1", "f1", partial(Measurer.f1, variant="bare")),
    Experiment("Model and tree, macro-F1", "f1", partial(Measurer.f1, variant="tree")),
    _difference("Tree − bare", "tree", "bare", "level or better on most corpora"),
    _difference("Pruning on − off", "tree", "unpruned", "gains on 4 of 5, up to 15.9%"),
    *(
        _difference(f"Pruning at {at} − off", f"pruned at {at}", "unpruned")
        for at in PRUNE_THRESHOLDS
    ),
    _difference("EDUs − sentences", "edu", "tree", "EDUs 10% under the bare model"),
    _difference("Average − Dempster", "average", "tree", "-0.02"),
    _difference("Majority − Dempster", "majority", "tree", "-0.03"),
    _difference("Markers on − off, sentences", "tree", "no markers"),
    _difference("Markers on − off, EDUs", "edu", "edu, no markers", "no difference"),
    *(
        Experiment(f"Three classes at θ {at}", "f1", partial(Measurer.three_class_f1, theta=at))
        for at in THETAS
    ),
    *(
        Experiment(
            f"Sentences removed at {at}",
            "share",
            partial(Measurer.share_removed, variant=f"pruned at {at}"),
            paper,
        )
        for at, paper in zip(PRUNE_THRESHOLDS, ("35% on RFD", "", "77% on RFD"), strict=True)
    ),
    Experiment("Articles pruned to nothing", "share", Measurer.share_emptied),
    *(
        Experiment(
            f"Explanation is the first {length}",
            "share",
            partial(Measurer.share_just_the_opening, length=length),
            f"{paper} on RFD",
        )
        for length, paper in ((3, "22%"), (4, "15%"), (5, "13%"))
    ),
    Experiment("Time, tree over bare", "ratio", Measurer.time_over_bare, "1.2 ARC, 1.7 FNC-1"),
)
