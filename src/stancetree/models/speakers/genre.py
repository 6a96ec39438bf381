"""Whether a text reads as news or as opinion: a logistic regression on its author's words."""

import re
import zlib
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from stancetree.models.speakers.attribution import SOMEONE_ELSES_ABOVE
from stancetree.models.speakers.tagger import FOLDER

BUCKETS = 2**16
WEIGHTS = "genre.safetensors"
_TOKEN = re.compile(r"\w+|[^\w\s]")
_PLAIN_MARKS = str.maketrans("“”‘’", "\"\"''")


class GenreModel:
    def __init__(self, folder: Path = FOLDER) -> None:
        self._weights = load_file(folder / WEIGHTS)["weights"].astype(np.float32)

    def opinion_logit(self, passages: Sequence[str], attributed: Sequence[float]) -> float:
        """Return the log-odds of opinion over news."""
        columns, values = genre_features(passages, attributed)
        return float(self._weights[columns] @ values)


def genre_features(
    passages: Sequence[str], attributed: Sequence[float]
) -> tuple[NDArray[np.int64], NDArray[np.float32]]:
    """Return the columns and values of a sparse row, which ends with a bias and the share quoted.

    A source's "I" and "must" say nothing of the genre, so its words are counted apart.
    """
    grams = set()
    for passage, chance in zip(passages, attributed, strict=True):
        tokens = ["^", *_TOKEN.findall(passage.lower().translate(_PLAIN_MARKS))]
        if chance > SOMEONE_ELSES_ABOVE:
            grams |= {f"> {token}" for token in tokens}
        else:
            grams |= {*tokens, *map(" ".join, pairwise(tokens))}
    columns = sorted({zlib.crc32(gram.encode(errors="replace")) % BUCKETS for gram in grams})
    # Smoothed, so that a few words give a faint answer.
    values = [(len(columns) + 50) ** -0.5] * len(columns)
    share = (sum(attributed) + 0.6) / (len(attributed) + 2)
    return np.array([*columns, BUCKETS, BUCKETS + 1]), np.array([*values, 1, share], np.float32)
