"""Real quotations, each followed by a short reply that names no subject.

"That is nonsense" has its side only from the sentence before it. The labelled columns have too few
such sentences to teach that.
"""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from excerpts import Analyser
from press import OWN_DATA, json_lines

from stancetree.records.result import opposite
from stancetree.training.stance.samples import Line, Sample

_KINDS = {"rejects": 4, "accepts": 3, "passes": 2}
# A quotation must come this near to stating the claim for a reply to it to settle the claim.
_STATES_THE_CLAIM = 0.62  # a cosine similarity
_MOST_BEFORE = 3


def replied_to(
    articles: Iterable[tuple[Sample, str]], analyser: Analyser, chance: random.Random
) -> Iterator[Sample]:
    """`articles` are samples with a line for each sentence of the text beside them."""
    replies = defaultdict[str, list[str]](list)
    for row in json_lines(OWN_DATA / "replies.jsonl"):
        replies[row["kind"]].append(row["text"])
    for sample, text in articles:
        if lines := _up_to_a_quotation(sample, text, analyser, chance.randint(0, _MOST_BEFORE)):
            [kind] = chance.choices(list(_KINDS), list(_KINDS.values()))
            quoted = lines[-1]
            reply = Line(chance.choice(replies[kind]), quoted.paragraph + chance.randint(0, 1))
            if kind == "passes":
                yield Sample(sample.claim, (*lines, replace(reply, side="none")), "neutral")
                continue
            side = opposite(quoted.side) if kind == "rejects" else quoted.side
            reply = replace(reply, side=side, held=True, rank=1, topical=True)
            yield Sample(sample.claim, (*lines, reply), "pro" if side == "pro" else "con")


def _up_to_a_quotation(sample: Sample, text: str, analyser: Analyser, before: int) -> list[Line]:
    """Return the reported sentence most like the claim, after a few that take no side."""
    reported = [index for index, line in enumerate(sample.lines) if line.held is False]
    if not reported:
        return []
    article = analyser.article(text)
    similarity = article.vectors @ analyser.encode(sample.claim).vector
    chances = article.attribution.chances
    best = max(reported, key=lambda index: similarity[index])
    if similarity[best] < _STATES_THE_CLAIM or chances[best] < 0.5:
        return []
    plain = [index for index in range(best) if sample.lines[index].side == "none"]
    kept = [*plain[max(0, len(plain) - before) :], best]
    return [replace(sample.lines[index], rank=0, attributed=chances[index]) for index in kept]
