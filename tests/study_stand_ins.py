"""Batch outputs whose true stances are known, with a model that errs differently by outlet."""

import json
from pathlib import Path

import numpy as np

from stancetree.records.result import STANCES

CLAIM = "Buses should be free"
# For each outlet, the true shares, and the model's verdicts for each true stance.
OUTLETS = {
    "Courier": (
        [0.25, 0.2, 0.4, 0.15],
        [[0.9, 0.05, 0.05, 0], [0.1, 0.85, 0.05, 0], [0.3, 0.02, 0.65, 0.03], [0.1, 0, 0.1, 0.8]],
    ),
    "Herald": (
        [0.45, 0.25, 0.2, 0.1],
        [[0.7, 0.15, 0.05, 0.1], [0.02, 0.95, 0.03, 0], [0, 0.15, 0.85, 0], [0, 0, 0.05, 0.95]],
    ),
}


def true_shares(outlet):
    related = np.array(OUTLETS[outlet][0][:3])
    return related / related.sum()


def drawn_stances(outlet, size, chance):
    """Return true stances and verdicts, as indices."""
    shares, errors = map(np.array, OUTLETS[outlet])
    return np.divmod(chance.choice(16, size, p=(shares[:, None] * errors).ravel()), 4)


def record(name, stance, *, claim=CLAIM, text=None, warnings=(), voices=None, **columns):
    quotation = {"unit": 0, "start": 0, "end": 9, "text": f"Words of {name}."}
    return {
        "schema": 1,
        "id": str(name),
        "input": columns,
        "claim": claim,
        "text": text or f"This is the article {name}.",
        "stance": stance,
        "probabilities": {own: float(own == stance) for own in STANCES},
        "evidence": [quotation],
        "counter_evidence": [],
        "model": {"method": "default", "name": "ours", "revision": "abc123", "stancetree": "9"},
        "warnings": list(warnings),
        "voices": voices,
    }


def corpus(sizes, seed=0):
    """Return records, and each id's true stance."""
    chance, records, truth = np.random.default_rng(seed), [], {}
    for outlet, size in sizes.items():
        for true, said in zip(*drawn_stances(outlet, size, chance), strict=True):
            name = f"{len(records):04}"
            date = f"{chance.integers(2018, 2022)}-{chance.integers(1, 13):02}-15"
            records.append(record(name, STANCES[said], outlet=outlet, date=date))
            truth[name] = STANCES[true]
    return records, truth


def saved(records, name="r.jsonl"):
    Path(name).write_text("".join(json.dumps(own) + "\n" for own in records))
    return name
