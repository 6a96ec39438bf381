"""The GUM treebank (Zeldes, 2017), as raw text with gold sentences, EDUs and trees."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

from stancetree.discourse.document import Discourse, Edu
from stancetree.discourse.relations import LABELS
from stancetree.discourse.tree import Decision, Nuclearity, Tree
from stancetree.errors import InputError
from stancetree.text.paragraphs import trim
from stancetree.text.sentences import Sentence

_NODE = re.compile(
    r"^\s*\( (Root|Nucleus|Satellite) \((?:leaf|span) (\d+) ?(\d*)\)(?: \(rel2par (\S+)\))?", re.M
)
_NUCLEARITY: dict[tuple[str, str], Nuclearity] = {
    ("Nucleus", "Satellite"): "NS",
    ("Satellite", "Nucleus"): "SN",
    ("Nucleus", "Nucleus"): "NN",
}
_KEPT_APART = {
    "adversative-antithesis": "antithesis",
    "adversative-concession": "concession",
    "adversative-contrast": "contrast",
    "attribution-negative": "negative-attribution",
    "same-unit": "same-unit",
}


@dataclass(frozen=True, slots=True)
class Word:
    """A word's span in the document's text, and its syntax, which training learns on the side."""

    start: int
    end: int
    tag: str
    function: str


@dataclass(frozen=True, slots=True)
class GumDocument:
    name: str
    gold: Discourse
    words: list[Word]


def read_gum(folder: Path, split: str) -> list[GumDocument]:
    """Read the documents that `splits.md` lists under `split`, leaving out absent ones."""
    if not (folder / "splits.md").is_file():
        raise InputError(
            f"{folder} has no splits.md. Give a copy of the GUM repository, with its dep and "
            "rst/lisp_binary folders.",
            "bad_corpus",
        )
    section = _read(folder / "splits.md").partition(f"## {split}\n")[2].partition("##")[0]
    # GUM's Reddit documents are published with their words blanked out.
    names = [name for name in re.findall(r"\* (\w+)", section) if "_reddit_" not in name]
    documents = [
        _read_document(folder, name) for name in names if _tree_file(folder, name).is_file()
    ]
    if not documents:
        raise InputError(f"{folder} has no trees for the split {split!r}.", "bad_corpus")
    return documents


def read_dis(source: str) -> Tree:
    """Read a binary tree in the bracketed format of the RST Discourse Treebank."""
    nodes = _NODE.findall(source)
    labels = {(int(first) - 1, int(last or first)): (role, to) for role, first, last, to in nodes}
    # In pre-order, a node's left child comes straight after it.
    splits = {span: left[1] for span, left in pairwise(labels)}

    def decide(start: int, end: int) -> Decision:
        split = splits[start, end]
        left, right = labels[start, split], labels[split, end]
        nuclearity = _NUCLEARITY[left[0], right[0]]
        return split, nuclearity, right[1] if nuclearity == "NS" else left[1]

    return Tree.grow(max(end for _, end in labels), decide)


def _tree_file(folder: Path, name: str) -> Path:
    return folder / "rst" / "lisp_binary" / f"{name}.dis"


def _read(path: Path) -> str:
    return path.read_text("utf-8-sig")


def _read_document(folder: Path, name: str) -> GumDocument:
    try:
        text, sentences, words, edu_starts = _read_conllu(_read(folder / "dep" / f"{name}.conllu"))
        tree = read_dis(_read(_tree_file(folder, name)))
        joins = tuple(replace(join, relation=_our_name(join.relation)) for join in tree.joins)
        if tree.size != len(edu_starts):
            raise ValueError(f"{tree.size} leaves for {len(edu_starts)} units")
        if unknown := {(join.nuclearity, join.relation) for join in joins} - set(LABELS):
            raise ValueError(f"unknown relation {min(unknown)}")
    except (OSError, LookupError, ValueError) as error:
        raise InputError(
            f"Could not read {name} in {folder} ({error}). Fetch the corpus again.", "bad_corpus"
        ) from error
    starts = [sentence.start for sentence in sentences]
    edus = [
        Edu(*trim(text, start, end), bisect_right(starts, start) - 1)
        for start, end in pairwise([*edu_starts, len(text)])
    ]
    return GumDocument(name, Discourse(text, sentences, edus, Tree(tree.size, joins)), words)


def _our_name(relation: str) -> str:
    return _KEPT_APART.get(relation, relation.partition("-")[0])


def _read_conllu(source: str) -> tuple[str, list[Sentence], list[Word], list[int]]:
    text, paragraph = "", -1
    sentences, words, edu_starts = [], [], []
    for block in re.split(r"\n\s*\n", source.strip()):
        lines = block.split("\n")
        opens = not text or any(line.startswith("# newpar") for line in lines)
        paragraph += opens
        if text:
            text += "\n\n" if opens else " "
        [raw] = [line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")]
        rows = [line.split("\t") for line in lines if not line.startswith("#")]
        for row, start, end in _locate(rows, raw):
            words.append(Word(len(text) + start, len(text) + end, row[4], row[7]))
            if "Discourse=" in row[9]:
                edu_starts.append(len(text) + start)
        sentences.append(Sentence(len(text), len(text) + len(raw), paragraph))
        text += raw
    return text, sentences, words, edu_starts


def _locate(rows: list[list[str]], raw: str) -> Iterator[tuple[list[str], int, int]]:
    end = 0
    for row in rows:
        if row[0].isdecimal():  # not a contraction's heading, nor an elided word
            start = raw.index(row[1], end)
            end = start + len(row[1])
            yield row, start, end
