"""What is known of an article before any claim is asked of it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from stancetree.discourse.dependencies import Link
from stancetree.evidence.repeats import first_occurrences
from stancetree.models.parser.model import DiscourseModel
from stancetree.models.relevance import WIDTH, Embedder, EncodedText
from stancetree.runtime.session import Floats
from stancetree.text.sentences import Sentence, split_sentences


@dataclass(frozen=True)
class Article:
    """Every list has an entry for each sentence."""

    text: str
    sentences: list[Sentence]
    vectors: Floats
    duplicate_of: list[int | None]
    links: list[Link]

    def passage(self, index: int) -> str:
        sentence = self.sentences[index]
        return self.text[sentence.start : sentence.end]


def analyse(text: str, embedder: Embedder, parser: DiscourseModel) -> Article:
    """Split, embed and parse an article. One pass of the embedder serves the parser too."""
    sentences = split_sentences(text)
    passages = [text[sentence.start : sentence.end] for sentence in sentences]
    vectors = np.empty((len(sentences), WIDTH), np.float32)

    def keeping_vectors() -> Iterator[EncodedText]:
        for row, encoded in enumerate(embedder.encode(passages)):
            vectors[row] = encoded.vector
            yield encoded

    links = parser.parse(text, sentences, keeping_vectors()).dependencies("sentence")
    return Article(text, sentences, vectors, first_occurrences(passages), links)
