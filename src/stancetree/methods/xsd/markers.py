"""Agreement markers: units such as "I doubt" that only endorse or reject what they introduce."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate

from stancetree.discourse.tree import Tree
from stancetree.runtime.session import Floats

_SIMILAR_ABOVE = 0.8
_ATTRIBUTIONS = ("attribution", "negative-attribution")


def _phrases(listed: str) -> tuple[str, ...]:
    return tuple(phrase.strip() for phrase in listed.split(";"))


# In order: assent, assessment, emphasis, necessity, and standing in another's place.
AGREEING = _phrases("""
    I agree; I completely agree; I agree with this; I agree with you; We agree; I accept;
    I support this; That is right; That is true; You are right; Exactly; Yes;
    I could not agree more;
    I think; I believe; We believe; I feel; I would argue; I maintain; I am convinced; I am sure;
    I am certain; I know; In my opinion; In my view; My point is; It seems to me;
    Clearly; Obviously; Certainly; Absolutely; Definitely; Of course; Indeed; It is clear;
    It is obvious; It is true; The truth is; The fact is; There is no doubt; I have no doubt;
    I do not doubt; Nobody can deny;
    It is necessary; It is essential; It is vital; We must accept; We have to admit; I insist;
    We must remember;
    If I were you; In your place I would; I would do the same; What I would do is
""")
# In order: dissent, assessment, doubt, emphasis, necessity, and standing in another's place.
DISAGREEING = _phrases("""
    I disagree; I completely disagree; I do not agree; I don't agree; I disagree with you; I object;
    I oppose this; I reject the idea; I deny; That is wrong; That is not true; You are wrong; No;
    I do not think; I don't think; I do not believe; I don't believe; I do not accept;
    It is not true; It is false; It is a myth; It is wrong to say; It is a mistake to think;
    I doubt; I am not convinced; I am not sure; I am skeptical; I don't see how; It is doubtful;
    It is unlikely; It is hard to believe; It is not clear; There is no evidence;
    Absolutely not; Certainly not; Of course not; No way; That is nonsense;
    It is not necessary; There is no need; We must not assume;
    If I were you I would not; I would never do that
""")
PHRASES = AGREEING + DISAGREEING


@dataclass(frozen=True, slots=True)
class Marker:
    """`scope` holds the units that the marker governs, and is empty if it stands alone."""

    unit: int
    agrees: bool
    scope: range


def find_markers(similarities: Floats, tree: Tree) -> list[Marker]:
    """Find markers from each unit's similarity to each phrase, [units, PHRASES].

    The units are the last leaves of `tree`, after the claim's. A marker takes the side of its
    nearest phrase. Its scope is the nucleus of the attribution that it stands next to.
    """
    first = tree.size - len(similarities)
    scopes = {}
    for join in tree.joins:
        if join.relation in _ATTRIBUTIONS:
            start, split, end = join.start - first, join.split - first, join.end - first
            if join.nuclearity == "SN":
                scopes[split - 1] = range(split, end)
            else:
                scopes[split] = range(max(0, start), split)
    return [
        Marker(unit, int(row.argmax()) < len(AGREEING), scopes.get(unit, range(0)))
        for unit, row in enumerate(similarities)
        if row.max() > _SIMILAR_ABOVE
    ]


def flipped_units(markers: Iterable[Marker], size: int) -> set[int]:
    """Return the units in the scope of an odd number of disagreeing markers.

    >>> flipped_units([Marker(0, False, range(1, 4)), Marker(2, False, range(3, 4))], size=5)
    {1, 2}
    """
    changes = [0] * (size + 1)
    for marker in markers:
        if not marker.agrees:
            changes[marker.scope.start] += 1
            changes[marker.scope.stop] -= 1
    return {unit for unit, depth in enumerate(accumulate(changes)) if depth % 2}
