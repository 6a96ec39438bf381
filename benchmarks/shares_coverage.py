"""How often the intervals of `shares --coded` cover the truth, where errors differ by group.

Each study has two groups of 600 articles. Coverage is given for the worst of their six shares and
three differences. Width is against Wilson's interval from as many coded rows, drawn at random.
"""

import argparse
from itertools import product

import numpy as np

from stancetree.render.tables import markdown_table
from stancetree.study.correction import FEWEST_CODED
from stancetree.study.inference import corrected, difference, uncorrected

ROWS, EACH = 600, np.eye(4)
TRUTHS = np.array([[0.25, 0.2, 0.4, 0.15], [0.5, 0.15, 0.25, 0.1]])
# The verdict that each true stance gets when the model is wrong. In the first group it mostly takes
# articles to be for the claim, and in the second against.
MISTAKES = np.array(
    [
        [[0, 0.3, 0.5, 0.2], [0.7, 0, 0.2, 0.1], [0.9, 0.05, 0, 0.05], [0.5, 0, 0.5, 0]],
        [[0, 0.7, 0.1, 0.2], [0.2, 0, 0.7, 0.1], [0.1, 0.8, 0, 0.1], [0, 0.5, 0.5, 0]],
    ]
)
SAMPLES = [(20, "random"), (60, "random"), (60, "sheet"), (200, "random")]


def one_group(chance, joint, size, design):
    """Return the corrected shares, the model's, and the coded rows' alone."""
    truth, verdicts = np.divmod(chance.choice(16, ROWS, p=joint.ravel()), 4)
    totals, coded, weights = EACH[verdicts].sum(0), np.arange(size), np.ones(size)
    alone = uncorrected(EACH, EACH[truth[coded]].sum(0))
    if design == "sheet":
        coded = np.concatenate([np.flatnonzero(verdicts == own)[: size // 4] for own in range(4)])
        weights = (totals / np.bincount(verdicts[coded], minlength=4))[verdicts[coded]]
    if np.count_nonzero(np.minimum(truth, verdicts)[coded] < 3) < FEWEST_CODED:
        return None
    found = corrected(totals, EACH[verdicts[coded]], EACH[truth[coded]], weights)
    return found, uncorrected(EACH, totals), alone


def figures(estimates):
    """Return the shares, the lows and the highs, each [studies, 3]."""
    return np.array([(own.share, own.low, own.high) for own in estimates]).transpose(1, 0, 2)


def covering(estimates, truth):
    _, low, high = figures(estimates)
    return ((low <= truth) & (truth <= high)).mean(0)


def measure(accuracy, size, design, repeats):
    chance = np.random.default_rng([round(100 * accuracy), size, len(design)])
    joints = TRUTHS[:, :, None] * (accuracy * EACH + (1 - accuracy) * MISTAKES)
    truths = TRUTHS[:, :3] / TRUTHS[:, :3].sum(1, keepdims=True)
    studies = ([one_group(chance, own, size, design) for own in joints] for _ in range(repeats))
    studies = list(filter(all, studies))
    ours, raw, widths, biases = [], [], [], []
    for group, truth in enumerate(truths):
        found, by_model, alone = zip(*(study[group] for study in studies), strict=True)
        (share, low, high), (_, lone_low, lone_high) = figures(found), figures(alone)
        ours.append(covering(found, truth))
        raw.append(covering(by_model, truth))
        widths.append((high - low).mean(0) / (lone_high - lone_low).mean(0))
        biases.append(abs(share.mean(0) - truth))
    gaps = covering([difference(one[0], other[0]) for one, other in studies], np.subtract(*truths))
    return [
        f"{accuracy:.0%}",
        f"{size}, {design}",
        *(f"{np.min(own):.1%}" for own in (ours, gaps, raw)),
        f"{np.min(widths):.2f} to {np.max(widths):.2f}",
        f"{100 * np.max(biases):.1f}",
    ]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=2_000)
    repeats = parser.parse_args().repeats
    header = ["model's accuracy", "coded in a group", "shares", "differences", "uncorrected"]
    cases = product((0.95, 0.85, 0.7), SAMPLES)
    rows = (measure(accuracy, *sample, repeats) for accuracy, sample in cases)
    for line in markdown_table([*header, "width", "largest bias, in points"], rows):
        print(line, flush=True)
