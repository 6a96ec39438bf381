"""Word vectors in GloVe's text format: a word and its numbers on each line."""

import io
from collections.abc import Container, Iterator
from pathlib import Path

import numpy as np

from stancetree.errors import InputError
from stancetree.models.memnet.text import split_words
from stancetree.models.memnet.vectors import ListedVectors
from stancetree.readers.files import open_file
from stancetree.runtime.session import Floats

_COMMONEST = 100_000
_LARGEST = float(np.finfo(np.float16).max)


def read_glove(path: Path, corpus_words: Container[str]) -> ListedVectors:
    """Keep the corpus's words and the file's first 100,000, which GloVe lists commonest first.

    Words are put in lower case, and the first of two spellings wins.
    """
    vectors: dict[str, Floats] = {}
    width = 0
    for number, line in _lines(path):
        if not width:
            fields = line.split()
            if number == 1 and len(fields) == 2 and all(map(str.isdecimal, fields)):
                continue  # word2vec's and fastText's header
            width = max(1, len(fields) - 1)
        word, _, numbers = line.replace("\t", " ").partition(" ")
        word = word.lower()
        wanted = word in corpus_words or (
            len(vectors) < _COMMONEST and split_words(word) == (word,)
        )
        if wanted and word not in vectors and not _is_phrase(numbers, width):
            vectors[word] = _vector(numbers, width, f"{path}, line {number}")
    if not any(word in corpus_words for word in vectors):
        raise InputError(f"{path} has no vector for any word of the corpus.", "bad_vectors")
    return ListedVectors(list(vectors), np.stack(list(vectors.values())))


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    # Read as a stream, because these files run to gigabytes.
    with io.TextIOWrapper(open_file(path), encoding="utf-8-sig") as file:
        try:
            for number, line in enumerate(file, start=1):
                if line.strip():
                    yield number, line.lstrip(" \t")
        except UnicodeDecodeError as error:
            raise InputError(
                f"{path} is not UTF-8 text. Unpack it, or save it as UTF-8.", "bad_vectors"
            ) from error


def _is_phrase(rest: str, width: int) -> bool:
    """Tell whether a line's entry has a space in it, as a few of Common Crawl's have."""
    fields = rest.split()
    return len(fields) > width and fields[0][0].isalpha()


def _vector(numbers: str, width: int, place: str) -> Floats:
    problem = InputError(
        f"{place}: expected a word and {width} numbers with spaces between them.", "bad_vectors"
    )
    try:
        vector = np.array(numbers.split(), np.float32)
    except ValueError as error:
        raise problem from error
    if len(vector) != width or not np.abs(vector).max() <= _LARGEST:
        raise problem
    return vector
