"""Logits turned into shares. SciPy's is slow to import, and refuses an empty axis."""

import numpy as np

from stancetree.runtime.session import Floats


def softmax(logits: Floats, *, axis: int) -> Floats:
    scaled = np.exp(logits - logits.max(axis, keepdims=True, initial=-np.inf))
    shares: Floats = scaled / scaled.sum(axis, keepdims=True)
    return shares
