"""The part of a long text that is most like the claim, since a row's cost grows with its length."""

from dataclasses import dataclass, field
from itertools import groupby

from stancetree.models.relevance import Embedder
from stancetree.runtime.tokenizer import Tokenizer
from stancetree.text.sentences import split_sentences, squeeze

# Sentences go with their neighbours, because "They are wrong." resembles no claim.
_PASSAGE_TOKENS = 150


@dataclass
class _Passage:
    paragraph: int
    sentences: list[str] = field(default_factory=list)
    tokens: int = 0
    similarity: float = -1.0


def excerpt(claim: str, text: str, limit: int, tokenizer: Tokenizer, embedder: Embedder) -> str:
    """Return the text itself if it has at most `limit` tokens, or else its best passages in order.

    A sentence over the limit is cut to it.
    """
    sentences = split_sentences(text)
    wordings = [squeeze(text[sentence.start : sentence.end]) for sentence in sentences]
    encoded = tokenizer.encode(wordings)
    if sum(len(tokens.ids) + 1 for tokens in encoded) <= limit:  # each sentence has a mark too
        return text
    wordings = [
        wording if len(tokens.ids) < limit else wording[: tokens.offsets[limit - 2][1]]
        for wording, tokens in zip(wordings, encoded, strict=True)
    ]
    vectors = embedder.embed([squeeze(claim), *wordings])
    similarities = (vectors[1:] @ vectors[0]).tolist()

    passages = [_Passage(-1)]
    for index, sentence in enumerate(sentences):
        size, last = min(len(encoded[index].ids) + 1, limit), passages[-1]
        if last.paragraph != sentence.paragraph or last.tokens + size > min(_PASSAGE_TOKENS, limit):
            passages.append(last := _Passage(sentence.paragraph))
        last.sentences.append(wordings[index])
        last.tokens += size
        last.similarity = max(last.similarity, similarities[index])

    chosen, room = [], limit
    for index in sorted(range(1, len(passages)), key=lambda index: -passages[index].similarity):
        if passages[index].tokens <= room:
            chosen.append(index)
            room -= passages[index].tokens
    paragraphs = groupby((passages[index] for index in sorted(chosen)), lambda p: p.paragraph)
    return "\n\n".join(
        " ".join(wording for passage in own for wording in passage.sentences)
        for _, own in paragraphs
    )
