"""Train the genre model, the selector and the claim finder. They need the speaker tagger."""

import argparse
import logging
import random
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

import corpora
import numpy as np
import torch
from excerpts import Analyser
from press import MATCHED, Row, labelled_articles
from safetensors.numpy import save_file
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression
from torch import nn
from torch.nn import functional as F

from stancetree.evidence.selection import select_sentences
from stancetree.methods.default.claims import whole_article
from stancetree.methods.default.excerpt import Relevant
from stancetree.models.relevance import WIDTH
from stancetree.models.selector import CLAIM_FINDER, Selector, selector_features
from stancetree.models.speakers import genre
from stancetree.training.stance.samples import Line

log = logging.getLogger(__name__)

_DEV_ARTICLES = 220
_COMMENTS = 250  # of each short kind, so that the genre model has seen more than the press
_HIDDEN, _EPOCHS, _BATCH = 96, 6, 512
_ANY = (lambda line: line.rank, lambda line: line.held)
Example = tuple[np.ndarray, list[tuple[bool, ...]]]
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


def labelled_pairs(
    rows: list[Row], analyser: Analyser
) -> Iterator[tuple[Relevant, list[Line], str]]:
    for row in rows:
        for pair in row["pairs"]:
            if pair["label"] != "unrelated":
                relevant = analyser.relevant(pair["claim"], row["text"])
                lines = corpora.labelled_sample(
                    pair["claim"], row["text"], pair["label"], pair
                ).lines
                if relevant.indices:
                    yield relevant, [lines[index] for index in relevant.indices], pair["label"]


def selector_examples(rows: list[Row], analyser: Analyser) -> Iterator[Example]:
    for relevant, lines, _ in labelled_pairs(rows, analyser):
        features = selector_features(relevant.claim, relevant.claim_vector, relevant.candidates)
        yield features, [(bool(line.rank), line.held is True, line.held is False) for line in lines]


def claim_examples(rows: list[Row], analyser: Analyser) -> Iterator[Example]:
    """An author's main claims are the key sentences of the claim written for the article."""
    for row in rows:
        article = analyser.article(row["text"])
        sided = [
            corpora.labelled_sample(pair["claim"], row["text"], pair["label"], pair).lines
            for pair in sorted(row["pairs"], key=lambda pair: pair.get("kind") in MATCHED)
            if pair["label"] in ("pro", "con")
        ]
        if sided:
            centre, candidates = whole_article(article, analyser.genre)
            targets = [
                (bool(sided[0][i].rank), *(any(test(own[i]) for own in sided) for test in _ANY))
                for i in article.distinct
            ]
            yield selector_features("", centre, candidates), targets


def rfd_rows(data: Path) -> list[Row]:
    return [
        {"text": row["text"], "pairs": [row | marks]}
        for row in corpora.rfd_train(data)
        if (marks := corpora.rfd_marks(row))
    ]


def train_network(examples: Iterable[Example]) -> dict[str, np.ndarray]:
    features, labels = zip(*examples, strict=True)
    targets = list(chain.from_iterable(labels))
    inputs, wanted = torch.tensor(np.concatenate(features)), torch.tensor(targets).float()
    torch.manual_seed(0)
    network = nn.ModuleDict(
        {"hidden": nn.Linear(inputs.shape[1], _HIDDEN), "output": nn.Linear(_HIDDEN, 3)}
    )
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.3)
    steps = _EPOCHS * -(-len(inputs) // _BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, total_steps=steps + 1)
    vectors = 2 * WIDTH  # these columns could learn the topics by heart
    for _ in range(_EPOCHS):
        for batch in torch.randperm(len(inputs)).split(_BATCH):
            own = inputs[batch]
            own[:, :vectors] = F.dropout(own[:, :vectors], 0.3)
            logits = network["output"](F.dropout(network["hidden"](own).relu(), 0.2))
            F.binary_cross_entropy_with_logits(logits, wanted[batch]).backward()
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
    return {name: value.half().numpy() for name, value in network.state_dict().items()}


def report_selector(rows: list[Row], analyser: Analyser, selector: Selector) -> None:
    pairs = list(labelled_pairs(rows, analyser))
    scored = [selector.score(r.claim, r.claim_vector, r.candidates) for r, _, _ in pairs]
    for count in (3, 4, 6, 8):
        read, total, keys = 0, 0, []
        for (relevant, lines, label), scores in zip(pairs, scored, strict=True):
            speakers = [relevant.article.attribution.speakers[i] for i in relevant.indices]
            chosen = select_sentences(scores, relevant.candidates.passages, speakers, count=count)
            read, total = read + len(chosen), total + len(relevant.article.sentences)
            keys += [any(lines[row].rank for row in chosen)] if label != "neutral" else []
        log.info("%d: reads %.2f, with a key sentence in %.3f", count, read / total, np.mean(keys))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("run", type=Path, help="train_tagger.py's folder")
    options = parser.parse_args()
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")

    analyser = Analyser(options.run)
    train = list(labelled_articles(options.data, "train"))
    dev = list(islice(labelled_articles(options.data, "dev"), _DEV_ARTICLES))
    weights = train_genre(train, dev, options.data, analyser)
    save_file({"weights": weights}, options.run / "speakers" / genre.WEIGHTS)
    analyser.selector_path.parent.mkdir(exist_ok=True)
    op_eds = rfd_rows(options.data)
    examples = selector_examples(train + 2 * op_eds, analyser)
    save_file(train_network(examples), analyser.selector_path)
    report_selector(dev, analyser, analyser.selector)
    examples = claim_examples(train + 4 * op_eds, analyser)
    save_file(train_network(examples), analyser.selector_path.with_name(CLAIM_FINDER.name))


if __name__ == "__main__":
    main()
