"""The relations that the parser tells apart: GUM's 15 coarse classes, with two of them divided."""

from stancetree.discourse.tree import Nuclearity

# Stance turns on these, so they are kept apart from the rest of their class.
_CLASS_OF = {
    "antithesis": "adversative",
    "concession": "adversative",
    "contrast": "adversative",
    "negative-attribution": "attribution",
}
_MULTINUCLEAR = ("contrast", "joint", "restatement", "same-unit")
_WITH_A_SATELLITE = (
    "antithesis",
    "attribution",
    "causal",
    "concession",
    "context",
    "contingency",
    "elaboration",
    "evaluation",
    "explanation",
    "mode",
    "negative-attribution",
    "organization",
    "purpose",
    "restatement",
    "topic",
)

# A trained parser's outputs are in this order.
LABELS: tuple[tuple[Nuclearity, str], ...] = (
    *(("NN", relation) for relation in _MULTINUCLEAR),
    *(("NS", relation) for relation in _WITH_A_SATELLITE),
    *(("SN", relation) for relation in _WITH_A_SATELLITE),
)
RELATIONS = tuple(sorted({relation for _, relation in LABELS}))


def coarse_class(relation: str) -> str:
    """Return the one of GUM's 15 classes that a relation belongs to.

    >>> coarse_class("concession"), coarse_class("joint")
    ('adversative', 'joint')
    """
    return _CLASS_OF.get(relation, relation)
