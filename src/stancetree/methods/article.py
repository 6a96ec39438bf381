"""What is known of an article before any claim is asked of it."""

from dataclasses import dataclass

from stancetree.evidence.repeats import first_occurrences
from stancetree.models.embedder import Embedder
from stancetree.models.runtime import Floats
from stancetree.text.sentences import Sentence, split_sentences


@dataclass(frozen=True)
class Article:
    text: str
    sentences: list[Sentence]
    vectors: Floats
    duplicate_of: list[int | None]

    def passage(self, index: int) -> str:
        sentence = self.sentences[index]
        return self.text[sentence.start : sentence.end]


def analyse(text: str, embedder: Embedder) -> Article:
    sentences = split_sentences(text)
    passages = [text[sentence.start : sentence.end] for sentence in sentences]
    return Article(text, sentences, embedder.embed(passages), first_occurrences(passages))
