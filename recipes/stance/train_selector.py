"""Train the genre model, the selector and the claim finder. They need the speaker tagger."""

import argparse
import logging
import random
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

import corpora
import numpy as np
from dataset import Dataset, gather
from excerpts import Analyser
from press import MATCHED, Row, labelled_articles
from safetensors.numpy import save_file
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression

from stancetree.methods.default.claims import without_a_claim
from stancetree.methods.default.excerpt import Relevant, candidates_of
from stancetree.models.selector.model import CLAIM_FINDER
from stancetree.models.speakers import genre
from stancetree.training.selector.loop import Lesson, train_selector
from stancetree.training.stance.samples import Sample

log = logging.getLogger(__name__)

_COMMENTS = 250  # of each short kind, so that the genre model has seen more than the press
_ONE_IN = {"rfd": 1, "side_questions": 1, "fnc": 1, "arc": 3}  # how much of each other corpus
_EPOCHS, _CLAIM_EPOCHS = 3, 4
_UNCERTAIN_WEIGHT = 0.6
_ANY = (lambda line: line.rank, lambda line: line.held)
Pair = tuple[Sample, str, float]  # with its article, and its weight
Text = tuple[list[str], list[float], bool]


def genre_texts(rows: list[Row], analyser: Analyser, *, excerpts: int) -> Iterator[Text]:
    """Yield each article whole, and a few runs of its sentences, as users also paste."""
    chance = random.Random(0)
    for row in rows:
        article = analyser.article(row["text"])
        whole = article.distinct
        runs = []
        for _ in range(excerpts):
            first = chance.choice([0, chance.randrange(max(1, len(whole) - 2))])
            runs.append(whole[first : first + chance.choice([2, 3, 5, 8, 14])])
        for run in (whole, *runs):
            yield article.layout(run)[0], article.attributed(run), row["genre"] == "opinion"


def genre_matrix(texts: list[Text]) -> tuple[csr_matrix, list[bool]]:
    rows = [genre.genre_features(passages, attributed) for passages, attributed, _ in texts]
    columns, values = (np.concatenate(parts) for parts in zip(*rows, strict=True))
    starts = np.cumsum([0, *(len(own) for own, _ in rows)])
    matrix = csr_matrix((values, columns, starts), (len(rows), genre.BUCKETS + 2))
    return matrix, [is_opinion for *_, is_opinion in texts]


def train_genre(train: list[Row], dev: list[Row], data: Path, analyser: Analyser) -> np.ndarray:
    chance = random.Random(0)
    others = [
        {"text": item.sample.text(), "genre": kind}
        for kind, items in (("opinion", corpora.arc(data)), ("news", corpora.news(data)["fnc"]))
        for item in chance.sample(items, _COMMENTS)
    ]
    texts = [*genre_texts(train, analyser, excerpts=2), *genre_texts(others, analyser, excerpts=0)]
    model = LogisticRegression(C=20, fit_intercept=False, solver="liblinear")
    model.fit(*genre_matrix(texts))
    held_out = genre_matrix(list(genre_texts(dev, analyser, excerpts=0)))
    log.info("The genre is right for %.3f of %d dev articles", model.score(*held_out), len(dev))
    return model.coef_[0].astype(np.float16)


def press_pairs(rows: list[Row]) -> Iterator[Pair]:
    for row in rows:
        for pair in row["pairs"]:
            sample = corpora.labelled_sample(pair["claim"], row["text"], pair["label"], pair)
            yield sample, row["text"], _UNCERTAIN_WEIGHT if pair["uncertain"] else 1.0


def other_pairs(dataset: Dataset) -> Iterator[Pair]:
    for name, step in _ONE_IN.items():
        labelled = (own for own in dataset.train[name][::step] if own.lines[0].rank is not None)
        yield from ((sample, sample.text(), 1.0) for sample in labelled)


def related_pairs(pairs: Iterable[Pair], analyser: Analyser) -> Iterator[tuple[Relevant, Pair]]:
    for pair in pairs:
        sample, text, _ = pair
        if sample.stance != "unrelated":
            relevant = analyser.relevant(sample.claim, text)
            if relevant.indices and len(relevant.article.sentences) == len(sample.lines):
                yield relevant, pair


def selector_lessons(pairs: Iterable[Pair], analyser: Analyser) -> Iterator[Lesson]:
    for relevant, (sample, _, weight) in related_pairs(pairs, analyser):
        lines = (sample.lines[index] for index in relevant.indices)
        marks = [(bool(line.rank), line.held is True, line.held is False) for line in lines]
        yield Lesson(relevant.features(), np.array(marks), sample.stance != "neutral", weight)


def claim_lessons(rows: list[Row], analyser: Analyser) -> Iterator[Lesson]:
    """An author's main claims are the key sentences of the claim written for the article."""
    for row in rows:
        sided = [
            corpora.labelled_sample(pair["claim"], row["text"], pair["label"], pair).lines
            for pair in sorted(row["pairs"], key=lambda pair: pair.get("kind") in MATCHED)
            if pair["label"] in ("pro", "con")
        ]
        if sided:
            article = analyser.article(row["text"])
            marks = [
                (bool(sided[0][i].rank), *(any(test(own[i]) for own in sided) for test in _ANY))
                for i in article.distinct
            ]
            candidates = candidates_of(article, article.distinct, analyser.genre)
            yield Lesson(without_a_claim(candidates), np.array(marks), True)


def rfd_rows(data: Path) -> list[Row]:
    return [
        {"text": row["text"], "pairs": [row | marks]}
        for row in corpora.rfd_train(data)
        if (marks := corpora.rfd_marks(row))
    ]


def report_selector(rows: list[Row], analyser: Analyser) -> None:
    pairs = list(related_pairs(press_pairs(rows), analyser))
    for count in (3, 4, 6, 8):
        read, total, keys = 0, 0, []
        for relevant, (sample, _, _) in pairs:
            chosen = relevant.select(analyser.selector, count)
            read, total = read + len(chosen), total + len(sample.lines)
            if sample.stance != "neutral":
                keys.append(any(sample.lines[index].rank for index in chosen))
        log.info("%d: reads %.2f, with a key sentence in %.3f", count, read / total, np.mean(keys))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("run", type=Path, help="train_tagger.py's folder")
    options = parser.parse_args()
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")

    analyser = Analyser(options.run)
    train = list(labelled_articles(options.data, "train"))
    dev = list(labelled_articles(options.data, "dev"))
    weights = train_genre(train, dev, options.data, analyser)
    save_file({"weights": weights}, options.run / "speakers" / genre.WEIGHTS)
    analyser.selector_path.parent.mkdir(exist_ok=True)
    is_allowed = analyser.may_be_trained_on(options.data)
    pairs = chain(press_pairs(train), other_pairs(gather(options.data)))
    lessons = list(selector_lessons((own for own in pairs if is_allowed(own[0].claim)), analyser))
    save_file(train_selector(lessons, _EPOCHS), analyser.selector_path)
    report_selector(dev, analyser)
    lessons = list(claim_lessons(train + 4 * rfd_rows(options.data), analyser))
    finder = analyser.selector_path.with_name(CLAIM_FINDER.name)
    save_file(train_selector(lessons, _CLAIM_EPOCHS), finder)


if __name__ == "__main__":
    main()
