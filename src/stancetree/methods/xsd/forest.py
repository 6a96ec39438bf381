"""An article's discourse tree, parsed with the claim in front and then cut free of it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from stancetree.discourse.dependencies import Link, to_dependencies
from stancetree.discourse.document import Discourse, Level
from stancetree.errors import InputError
from stancetree.methods.xsd.markers import PHRASES, Marker, find_markers
from stancetree.methods.xsd.pruning import bypass
from stancetree.models.catalog import MINILM
from stancetree.models.parser.model import DiscourseModel
from stancetree.models.relevance import Embedder, EncodedText
from stancetree.runtime.session import Floats
from stancetree.text.paragraphs import Span
from stancetree.text.sentences import Sentence, split_sentences, squeeze

Parse = Callable[[str], Discourse]
Embed = Callable[[list[str]], ArrayLike]

_AFTER_CLAIM = "\n\n"
_SUPPLIED = {"name": "supplied"}


@dataclass(frozen=True)
class Forest:
    """The article's units, and all that is known of them before any is scored."""

    spans: list[Span]
    passages: list[str]
    links: list[Link]
    relevance: list[float]
    markers: list[Marker]


class ForestReader:
    """Our parser and similarity model, or in place of either the caller's own function."""

    def __init__(self, parse: Parse | None = None, embed: Embed | None = None) -> None:
        for name, given in (("parse", parse), ("embed", embed)):
            if not (given is None or callable(given)):
                raise InputError(f"{name} must be a function, got {given!r}.", "bad_option")
        self._given_parse, self._given_embed = parse, embed
        self.identity = {
            "parser": dict(_SUPPLIED) if parse else self._parser.identity(),
            "relevance": dict(_SUPPLIED) if embed else MINILM.identity(),
        }
        self._phrases = self._embed(PHRASES, {})

    @cached_property
    def _parser(self) -> DiscourseModel:
        return DiscourseModel()

    @cached_property
    def _embedder(self) -> Embedder:
        return Embedder()

    def read(self, claim: str, text: str) -> Callable[[Level], Forest]:
        """Parse a pair once, and return the function that gives its forest at either level."""
        claim = squeeze(claim)
        offset = len(claim) + len(_AFTER_CLAIM)
        known: dict[str, Floats] = {}
        discourse = self._parse(claim, text, known)

        def forest_at(level: Level) -> Forest:
            every = discourse.spans(level)
            spans = [(start - offset, end - offset) for start, end in every if start >= offset]
            first = len(every) - len(spans)
            if not spans or (first and every[first - 1][1] > offset):
                raise InputError("parse must end a unit where the claim ends.", "bad_tree")
            passages = [squeeze(text[start:end]) for start, end in spans]
            vectors = self._embed([claim, *passages], known)
            tree = discourse.tree_at(level)
            links = [
                link if link.parent is None else replace(link, parent=link.parent - first)
                for link in bypass(to_dependencies(tree), range(first))[first:]
            ]
            markers = find_markers(vectors[1:] @ self._phrases.T, tree)
            return Forest(spans, passages, links, (vectors[1:] @ vectors[0]).tolist(), markers)

        return forest_at

    def _parse(self, claim: str, text: str, known: dict[str, Floats]) -> Discourse:
        """Our parser encodes every sentence anyway, and leaves their vectors in `known`."""
        joined = claim + _AFTER_CLAIM + text
        if self._given_parse:
            found = self._given_parse(joined)
            if not (isinstance(found, Discourse) and found.text == joined):
                raise InputError("parse must return a Discourse of the text given.", "bad_tree")
            if found.tree.size != len(found.edus):
                raise InputError("parse must return a tree with a leaf for each EDU.", "bad_tree")
            return found
        # Cut apart, so that the claim cannot change where the article's sentences end.
        offset = len(joined) - len(text)
        sentences = split_sentences(claim) + [
            Sentence(own.start + offset, own.end + offset, own.paragraph + 1)
            for own in split_sentences(text)
        ]
        passages = [joined[sentence.start : sentence.end] for sentence in sentences]

        def encodings() -> Iterator[EncodedText]:
            for passage, encoded in zip(passages, self._embedder.encode(passages), strict=True):
                if not self._given_embed:
                    known[squeeze(passage)] = encoded.vector
                yield encoded

        return self._parser.parse(joined, sentences, encodings())

    def _embed(self, texts: Sequence[str], known: dict[str, Floats]) -> Floats:
        if new := [text for text in dict.fromkeys(texts) if text not in known]:
            vectors = np.asarray((self._given_embed or self._embedder.embed)(new), np.float32)
            if vectors.ndim != 2 or len(vectors) != len(new) or not np.isfinite(vectors).all():
                raise InputError("embed must return a finite vector for each text.", "bad_vectors")
            lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
            known.update(zip(new, vectors / np.where(lengths, lengths, 1), strict=True))
        return np.array([known[text] for text in texts])
