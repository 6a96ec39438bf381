"""The test splits that the paper measures on, sampled, each with its pruning threshold."""

import gzip
import json
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from stancetree.errors import InputError
from stancetree.evaluation.corpora import read_examples, sample
from stancetree.evaluation.examples import Example, stance_named
from stancetree.methods.xsd.settings import Settings
from stancetree.text.sentences import split_sentences

# An IAC text joins all of one author's posts, and some run to hundreds of thousands of characters.
LONGEST_IAC_TEXT = 1_500
_IAC_CLAIMS = {
    "existence of god": "God exists.",
    "marijuana legalization": "Marijuana should be legalized.",
}


@dataclass(frozen=True)
class Corpus:
    """`sided` pairs are pro or con. `others` are neutral or unrelated, and serve only to test θ."""

    name: str
    prune_threshold: float
    sided: list[Example]
    others: list[Example]


def read_corpora(data: Path, size: int, seed: int) -> list[Corpus]:
    """Sample one table, or each of the paper's corpora that is in a folder."""
    if not data.is_dir():
        return [_sampled(data.stem, Settings.prune_threshold, read_examples(data), size, seed)]
    corpora = [
        _sampled(name, threshold, read(*(data / file for file in files)), size, seed)
        for name, threshold, read, files in _CORPORA
        if (data / files[0]).exists()
    ]
    if not corpora:
        expected = ", ".join(files[0] for *_, files in _CORPORA)
        raise InputError(f"{data} holds none of: {expected}.", "no_corpus")
    return corpora


def _sampled(
    name: str, threshold: float, examples: Sequence[Example], size: int, seed: int
) -> Corpus:
    sided = [example for example in examples if example.label in ("pro", "con")]
    others = [example for example in examples if example.label not in ("pro", "con")]
    if not sided:
        raise InputError(f"{name} has no pair that is labelled pro or con.", "bad_table")
    return Corpus(name, threshold, sample(sided, size, seed), sample(others, size // 3, seed))


def _read_iac(path: Path) -> list[Example]:
    try:
        with gzip.open(path, "rt", encoding="utf-8-sig") as file:
            rows = [json.loads(line) for line in file if line.strip()]
        return [
            Example(
                _IAC_CLAIMS[row["topic"]],
                text,
                stance_named(row["label_ukp"].replace("anti", "con")),
            )
            for row in rows
            if row["split"] == "test" and _has_words(text := _opening(row["text"]))
        ]
    except (OSError, EOFError, zlib.error, ValueError, LookupError, TypeError) as error:
        raise InputError(
            f"Cannot read {path} ({error}). It must be gzipped JSON Lines with topic, split, "
            "label_ukp and text.",
            "bad_table",
        ) from error


def _opening(text: str) -> str:
    if len(text) <= LONGEST_IAC_TEXT:
        return text
    ends = [sentence.end for sentence in split_sentences(text[:LONGEST_IAC_TEXT])]
    return text[: max(ends[:-1], default=LONGEST_IAC_TEXT)]


def _has_words(text: str) -> bool:
    return any(character.isalnum() for character in text)


_CORPORA: tuple[tuple[str, float, Callable[..., list[Example]], tuple[str, ...]], ...] = (
    ("rfd", 0.2, read_examples, ("rfd/test.jsonl",)),
    ("ARC", 0.2, read_examples, ("arc/arc_stances_test.csv", "arc/arc_bodies.csv")),
    (
        "FNC-1",
        0.4,
        read_examples,
        ("fnc1/competition_test_stances.csv", "fnc1/competition_test_bodies.csv"),
    ),
    ("IAC", 0.4, _read_iac, ("iac1/iac1.jsonl.gz",)),
)
