"""The ways to choose sentences that the default is set beside. None uses its weights.

T5 summarises the whole text, and the summary's sentences pick their nearest ones in it. MatchSum,
another baseline of Saha, Lakshmanan and Ng (2024), is not run.
"""

import math
import random
import re
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache, partial
from itertools import combinations, cycle, islice
from typing import Any

import numpy as np
from evidence_corpora import Case
from verdicts import QUOTATIONS, Store

from stancetree.methods.xsd.forest import Forest, ForestReader
from stancetree.methods.xsd.settings import Settings
from stancetree.methods.xsd.tree import grow
from stancetree.models.catalog import DEBERTA
from stancetree.models.relevance import Embedder
from stancetree.models.scorers.loading import CheckedScorer, load_scorer
from stancetree.runtime.session import Floats
from stancetree.text.sentences import squeeze

NLI = f"{DEBERTA.repository}@{DEBERTA.revision}"
T5 = {"repository": "google-t5/t5-small", "revision": "df1b051c49625cf57a3d0d8d3863ed4d13564fe4"}
_DECODING = {"num_beams": 1, "no_repeat_ngram_size": 3, "min_new_tokens": 30, "max_new_tokens": 100}
_BATCH_CHARACTERS = 32_000


class Rivals:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._embedder, self._forests = Embedder(), ForestReader()
        self._vectors = lru_cache(1)(lambda case: self._embedder.embed(case.passages))

    def summarise(self, cases: Sequence[Case]) -> None:
        """Keep T5's summary of each text, as `rankings` needs. Like lengths share a batch."""
        texts = sorted({squeeze(case.example.text) for case in cases}, key=lambda t: (-len(t), t))
        waiting = [text for text in texts if self._store.get([T5, _DECODING, text]) is None]
        while waiting:
            size = max(1, _BATCH_CHARACTERS // len(waiting[0]))
            batch, waiting = waiting[:size], waiting[size:]
            for text, summary in zip(batch, self._summaries(batch), strict=True):
                self._store.put([T5, _DECODING, text], summary)

    def rankings(self, case: Case) -> dict[str, list[int]]:
        """Return each rival's first choices, as indices of sentences."""
        size = len(case.passages)
        found = self._keep(["rankings", T5, _DECODING], self._rankings_by_models, case)
        found["first sentences"] = range(size)
        found["random sentences"] = random.Random(case.example.text).sample(range(size), size)
        return {name: list(ranking[:QUOTATIONS]) for name, ranking in found.items()}

    def similarities(self, case: Case) -> Floats:
        """Return the cosine similarity of each sentence to each other."""
        return np.array(self._keep(["similarities"], self._similarities, case), np.float32)

    def weights(self, case: Case) -> list[float]:
        """Return each sentence's log-odds in unpruned `xsd`, with the off-the-shelf scorer."""
        return list(self._keep(["weights", NLI], self._weights, case))

    def _keep(self, name: list[object], compute: Callable[[Case], object], case: Case) -> Any:
        key = [*name, self._forests.identity, case.example.claim, case.passages]
        return self._store.keep(key, partial(compute, case))

    def _similarities(self, case: Case) -> list[list[float]]:
        return list((self._vectors(case) @ self._vectors(case).T).tolist())

    def _weights(self, case: Case) -> list[float]:
        score = partial(self._scorer.score, squeeze(case.example.claim))
        tree = grow(self._forest(case), Settings(prune=False), score)
        return [mass.weight for mass in tree.masses]

    def _rankings_by_models(self, case: Case) -> dict[str, list[int]]:
        forest = self._forest(case)
        summary = self._store.get([T5, _DECODING, squeeze(case.example.text)])
        # T5 writes in lower case, and mostly sets its full stops apart.
        said = self._embedder.embed(re.split(r"(?<= \.) |(?<=[a-z]{3}[.!?]) ", summary))
        return {
            "`xsd`, pruned": outline(forest, prune=True),
            "`xsd`, not pruned": outline(forest, prune=False),
            "most like the claim": np.argsort(forest.relevance)[::-1].tolist(),
            "TextRank": textrank(case.passages),
            "T5 summary": nearest_sentences(said @ self._vectors(case).T),
        }

    def _forest(self, case: Case) -> Forest:
        return self._forests.read(case.example.claim, case.example.text)("sentence")

    @cached_property
    def _scorer(self) -> CheckedScorer:
        return load_scorer(NLI)

    @cached_property
    def _t5(self) -> tuple[Any, Any]:
        from transformers import AutoModelForSeq2SeqLM, AutoTokenizer
        from transformers.utils import logging

        logging.disable_progress_bar()
        name, revision = T5["repository"], T5["revision"]
        return (
            AutoTokenizer.from_pretrained(name, revision=revision),
            AutoModelForSeq2SeqLM.from_pretrained(name, revision=revision, use_safetensors=True),
        )

    def _summaries(self, texts: list[str]) -> list[str]:
        tokenizer, network = self._t5
        prompts = [f"summarize: {text}" for text in texts]
        inputs = tokenizer(prompts, padding=True, return_tensors="pt", verbose=False)
        written = network.generate(**inputs, **_DECODING)
        options = {"skip_special_tokens": True, "clean_up_tokenization_spaces": False}
        return list(tokenizer.batch_decode(written, **options))


def outline(forest: Forest, *, prune: bool) -> list[int]:
    """Return the start of `xsd`'s explanation, which is the same under every scorer.

    Scores decide only below depth 4, and breadth-first order passes five units on its way there.
    """
    tree = grow(forest, Settings(prune=prune), lambda passages: [0.5] * len(passages))
    return tree.explanation(Settings.outline_depth + 1)


def textrank(passages: Sequence[str]) -> list[int]:
    """Rank sentences by PageRank over the words that they share (Mihalcea and Tarau, 2004)."""
    import networkx
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    words = [set(re.findall(r"\w\w+", own.lower())) - ENGLISH_STOP_WORDS for own in passages]
    graph = networkx.empty_graph(len(passages))
    for one, other in combinations(graph, 2):
        if shared := len(words[one] & words[other]):
            lengths = math.log1p(len(words[one])) + math.log1p(len(words[other]))
            graph.add_edge(one, other, weight=shared / lengths)
    ranks = networkx.pagerank(graph, max_iter=1_000)
    return sorted(graph, key=lambda unit: -ranks[unit])


def nearest_sentences(similarities: Floats) -> list[int]:
    """Let a summary's sentences, the rows, take turns to pick their nearest one not yet picked."""
    picked: list[int] = []
    for row in islice(cycle(similarities), similarities.shape[1]):
        picked.append(next(unit for unit in np.argsort(-row).tolist() if unit not in picked))
    return picked
