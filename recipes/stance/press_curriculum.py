"""The press stage's stream of samples: real articles as excerpts, and a little of all the rest."""

import logging
import random
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import cycle, islice
from math import inf

import corpora
from curriculum import off_topic, passes, samples, varied
from dataset import Dataset
from excerpts import Analyser
from press import OWN_DATA, Row, json_lines, labelled_articles
from replies import replied_to

from stancetree.training.stance.samples import Line, Sample

log = logging.getLogger(__name__)

# fmt: off
_SHARES = {
    "press": 65, "rfd": 2.5, "side_questions": 2, "arc": 5, "fnc": 6, "fnc_verdicts": 1.5,
    "idebate": 2, "debatewise": 1.5, "procon": 1.5, "politihop": 1.5, "seesaw": 0.5, "letters": 1.5,
    "short": 1.5, "implied": 0.5, "arguments": 1, "neighbours": 1, "strangers": 4, "replies": 1.5,
}
# fmt: on
# From what `fast` reads to what the default does, and mostly few: a sample's cost is its length.
# Every kind of sample draws from these, or its length would give its label away.
_SENTENCES = (3, 4, 4, 5, 6, 8)
_STRANGERS, _STRANGERS_TRIED = {"fnc": 6, "arc": 3, "rfd": 1}, 3
_COMPOUND_SHARE = 0.12
_ARTICLES_PER_LINE = 100
_SAME, _CONTRARY = ("claim", "same", "question"), ("opposite", "negated")
_FORM_WEIGHTS = (28, 14, 10, 28, 20)


def press_samples(dataset: Dataset, analyser: Analyser, seen: int = 0) -> Iterator[Sample]:
    """`seen` skips that many articles, for a run from weights that have read them."""
    bank = json_lines(OWN_DATA / "press-claims.jsonl")
    forms = {row[form]: row for row in bank for form in ("claim", "opposite")}
    is_allowed = analyser.may_be_trained_on(dataset.folder)

    def allowed(found: Iterable[Sample | None]) -> Iterator[Sample]:
        return (sample for sample in found if sample and is_allowed(sample.claim))

    def excerpts(name: str, source: list[Sample]) -> Iterator[Sample]:
        chance = random.Random(f"{name} press {seen}")
        for sample in allowed(passes(source, chance)):
            if name in dataset.train:  # the other claims have no rewordings
                sample = varied(sample, dataset, chance)
            if found := analyser.excerpt(sample, sample.text(), chance.choice(_SENTENCES)):
                yield found

    sources = {name: dataset.train[name] for name in _SHARES if name in dataset.train}
    sources |= {
        read.__name__: read(dataset.folder) for read in (corpora.idebate, corpora.politihop)
    }
    streams = {name: excerpts(name, source) for name, source in sources.items()}
    streams["seesaw"] = allowed(passes(corpora.seesaw(dataset.folder), random.Random(seen)))
    streams["press"] = allowed(_press(dataset, analyser, forms, seen))
    streams["strangers"] = allowed(_strangers(dataset, analyser, random.Random(seen)))
    chance = random.Random(f"replies {seen}")
    streams["replies"] = allowed(replied_to(_news(dataset, forms, chance), analyser, chance))
    for name in ("arguments", "neighbours"):
        streams[name] = allowed(samples(dataset, [(inf, {name: 1})], seed=2 + seen))
    return samples(dataset, [(inf, _SHARES)], seed=2 + seen, more=streams)


def _press(
    dataset: Dataset, analyser: Analyser, forms: dict[str, Row], seen: int
) -> Iterator[Sample | None]:
    """The labels are stored in a shuffled order, which each pass follows."""
    twins = defaultdict[str, list[Row]](list)
    for twin in json_lines(OWN_DATA / "press-twins.jsonl"):
        twins[twin["id"]].append(twin)
    rows = cycle(labelled_articles(dataset.folder, "train"))
    for number, row in islice(enumerate(rows), seen, None):
        if number % _ARTICLES_PER_LINE == 0:
            log.info("At article %d", number)
        chance = random.Random(number)
        kept = [pair for pair in row["pairs"] if chance.random() < _kept_share(row, pair)]
        found = [_reworded(_sample(row, pair), pair, forms, chance) for pair in kept]
        sided = [own for own in found if own.stance in ("pro", "con") and own.claim[-1] != "?"]
        if len(sided) > 1 and chance.random() < _COMPOUND_SHARE:
            found.append(_compound(*chance.sample(sided, 2)))
        for sample in (*found, *(_twin(row, twin) for twin in twins[row["id"]])):
            yield analyser.excerpt(sample, row["text"], chance.choice(_SENTENCES))


def _news(
    dataset: Dataset, forms: dict[str, Row], chance: random.Random
) -> Iterator[tuple[Sample, str]]:
    """Yield whole stories whose reporters take no side, each with its text."""
    rows = [row for row in labelled_articles(dataset.folder, "train") if row["genre"] == "news"]
    while True:
        row = chance.choice(rows)
        if (pair := chance.choice(row["pairs"]))["label"] == "neutral":
            yield _reworded(_sample(row, pair), pair, forms, chance), row["text"]


def _strangers(
    dataset: Dataset, analyser: Analyser, chance: random.Random
) -> Iterator[Sample | None]:
    """Yield texts under the claim, of a few from other debates, that they most resemble.

    Without these, a claim that is worded as a headline or a motion would always be related.
    """
    claims = {name: sorted({own.claim for own in dataset.train[name]}) for name in _STRANGERS}
    stories = {item.sample.claim: item.group for item in corpora.news(dataset.folder)["fnc"]}
    while True:
        [name] = chance.choices(list(_STRANGERS), list(_STRANGERS.values()))
        sample = chance.choice(dataset.train[name])
        others = dataset.near_misses(sample.claim, claims[name])
        if name == "fnc":  # two headlines of one story can be quite unlike
            others = [other for other in others if stories[other] != stories[sample.claim]]
        if others:
            vectors = analyser.article(sample.text()).vectors
            claim = max(
                chance.choices(others, k=_STRANGERS_TRIED),
                key=lambda other: (vectors @ dataset.vectors[other]).max(),
            )
            lines = tuple(off_topic(line, line.paragraph) for line in sample.lines)
            count = chance.choice(_SENTENCES)
            yield analyser.excerpt(Sample(claim, lines, "unrelated"), sample.text(), count)


def _kept_share(row: Row, pair: Row) -> float:
    """Spend less on what is soon learned, and on labels that were in doubt."""
    is_easy = (pair["label"], row["genre"]) == ("neutral", "news")
    share = 0.7 if is_easy else 0.8 if pair["label"] == "unrelated" else 1.0
    return share * (0.7 if pair["uncertain"] else 1.0)


def _sample(row: Row, pair: Row) -> Sample:
    sample = corpora.labelled_sample(pair["claim"], row["text"], pair["label"], pair)
    if pair["kind"] == "beside":  # many were written for what the column only mentions
        return replace(sample, untaught=frozenset({"related", "topical"}))
    if sample.stance != "unrelated":
        return sample
    return replace(sample, lines=tuple(replace(line, topical=False) for line in sample.lines))


def _reworded(sample: Sample, pair: Row, forms: dict[str, Row], chance: random.Random) -> Sample:
    """Turn half of the claims, so that a claim's wording says nothing of the answer."""
    if "opposite" in pair:
        return sample.reversed_for(pair["opposite"]) if chance.random() < 0.5 else sample
    wordings = forms[sample.claim]
    [form] = chance.choices([*_SAME, *_CONTRARY], _FORM_WEIGHTS)
    if (form in _SAME) == (sample.claim == wordings["claim"]):
        return replace(sample, claim=wordings[form])
    return sample.reversed_for(wordings[form])


def _twin(row: Row, twin: Row) -> Sample:
    """The claim written for an article, with its roles or its figure changed, or only reordered.

    Only the best key sentence is known to bear on the change.
    """
    sample = _sample(row, row["pairs"][-1])
    lines = (line if line.rank == 1 else replace(_unsided(line), rank=0) for line in sample.lines)
    sample = replace(sample, claim=twin["claim"], lines=tuple(lines))
    return sample if twin["kind"] == "same" else sample.reversed_for(twin["claim"])


def _compound(first: Sample, second: Sample) -> Sample:
    """Join two claims on one article. An author who rejects either part rejects the whole."""
    opening, _, rest = second.claim.partition(" ")
    is_name = opening.lower() not in " ".join(line.text for line in second.lines).split()
    claim = f"{first.claim}, and {opening if is_name else opening.lower()} {rest}"
    if first.stance != second.stance:
        rejected, accepted = (first, second) if first.stance == "con" else (second, first)
        lines = map(_either, rejected.lines, (replace(_unsided(o), rank=0) for o in accepted.lines))
        return replace(rejected, claim=claim, lines=tuple(lines))
    return replace(first, claim=claim, lines=tuple(map(_either, first.lines, second.lines)))


def _either(one: Line, other: Line) -> Line:
    if {one.side, other.side} == {"pro", "con"}:
        return _unsided(one)
    return other if one.side == "none" and not one.rank else one


def _unsided(line: Line) -> Line:
    """Leave it unknown which side a sentence voices, if it voices one."""
    return line if line.side == "none" else replace(line, side=None)
