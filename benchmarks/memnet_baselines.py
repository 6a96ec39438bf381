"""The paper's trained baselines, built from the memory network's parts. See memnet_table.py."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS
from torch import Tensor, nn

from stancetree.evaluation.examples import Example
from stancetree.models.memnet.lexicon import stem
from stancetree.models.memnet.text import split_words
from stancetree.records.result import Stance
from stancetree.training.memnet.encoders import UNITS, Cnn, Lstm, count_ngrams
from stancetree.training.memnet.network import Classifier, mean_of_present
from stancetree.training.memnet.pairs import Batch


class CnnThenLstm(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.cnn, self.lstm = Cnn(width), Lstm(UNITS)

    def forward(self, vectors: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        return self.lstm(self.cnn(vectors, lengths)[1], count_ngrams(lengths))


class LstmThenCnn(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.lstm, self.cnn = Lstm(width), Cnn(UNITS)

    def forward(self, vectors: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        return self.cnn(self.lstm(vectors, lengths)[1], lengths)


ENCODERS: dict[str, Callable[[int], nn.Module]] = {
    "CNN": Cnn,
    "LSTM": Lstm,
    "CNN then LSTM": CnnThenLstm,
    "LSTM then CNN": LstmThenCnn,
}


class Baseline(nn.Module):
    """The claim's vector and the mean of the paragraphs' go to the perceptron, uncompared."""

    def __init__(self, name: str, width: int) -> None:
        super().__init__()
        self.encoder, self.classifier = ENCODERS[name](width), Classifier(2 * UNITS)

    def forward(self, batch: Batch) -> Tensor:
        claim, paragraphs = batch.encode(self.encoder)
        return self.classifier([claim, mean_of_present(paragraphs, batch.present)], [])


_REFUTING = [
    stem(word)
    for word in split_words(
        "bogus debunk denied denies deny despite doubt fake false fraud hoax not retract untrue"
    )
]
_OPENING = 50  # words


def boosted(training: Sequence[Example], test: Sequence[Example]) -> list[Stance]:
    """Gradient boosting on overlap, refutation and polarity, after the challenge's own baseline."""
    model = GradientBoostingClassifier(n_estimators=200, random_state=0)
    model.fit(np.array([_features(e) for e in training]), [e.label for e in training])
    return model.predict(np.array([_features(e) for e in test])).tolist()


def _features(example: Example) -> list[float]:
    claim, article = _parts(example.claim), _parts(example.text)
    shared = [
        len(whole & part)
        for (whole, _), parts in zip(claim, article, strict=True)
        for part in parts
    ]
    words, article_words = claim[0][0], article[0][0]
    return [
        len(words & article_words) / len(words | article_words),
        *shared,
        *(word in words for word in _REFUTING),
        _polarity(example.claim),
        _polarity(example.text),
    ]


@cache
def _parts(text: str) -> list[tuple[set[str], set[str]]]:
    """Return each kind of n-gram that the text holds: in all of it, and in its opening."""
    words = [word for word in split_words(text) if word not in "?!"]
    return list(zip(_ngrams(words), _ngrams(words[:_OPENING]), strict=True))


def _ngrams(words: list[str]) -> list[set[str]]:
    stems = [stem(word) for word in words]
    content = [word for word in words if word not in ENGLISH_STOP_WORDS]
    letters = " ".join(content)
    return [
        set(stems),
        set(map(stem, content)),
        *({" ".join(stems[at : at + n]) for at in range(len(stems) - n + 1)} for n in (2, 3, 4, 5)),
        *({letters[at : at + n] for at in range(len(letters) - n + 1)} for n in (4, 8, 16)),
    ]


@cache
def _polarity(text: str) -> int:
    return sum(stem(word) in _REFUTING for word in split_words(text)) % 2
