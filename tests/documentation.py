"""Every page of the docs, with its links, examples and command lines."""

import re
import shlex
from dataclasses import dataclass
from functools import cache
from itertools import groupby, pairwise
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("*/*/README.md")])
PAGES = [page for page in PAGES if not page.relative_to(ROOT).parts[0].startswith(".")]


@dataclass(frozen=True)
class Block:
    language: str
    code: str
    runs: bool


def name_of(page):
    return page.relative_to(ROOT).as_posix()


every_page = pytest.mark.parametrize("page", PAGES, ids=name_of)


@cache
def _tokens(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text("utf-8"))


def _inline(page):
    return [child for token in _tokens(page) for child in token.children or []]


def links(page):
    """Return where the page's links and pictures lead, unless that is another site."""
    found = [token.attrs.get("href") or token.attrs.get("src") for token in _inline(page)]
    found += re.findall(r'<(?:a|img) [^>]*?(?:href|src)="([^"]+)', page.read_text("utf-8"))
    return [target for target in found if target and "://" not in target]


def anchors(page):
    """Return the names that GitHub gives to the page's headings."""
    titles = (
        "".join(child.content for child in title.children)
        for opening, title in pairwise(_tokens(page))
        if opening.type == "heading_open"
    )
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def code_spans(page):
    return [token.content for token in _inline(page) if token.type == "code_inline"]


def blocks(page):
    return [
        Block(token.info, token.content, runs=not before.content.startswith("<!-- not run"))
        for before, token in pairwise(_tokens(page))
        if token.type == "fence"
    ]


def command_lines(block):
    """Return a shell block's commands as lists of words, with pipes and redirections left in."""
    lines = block.code.replace("\\\n", " ").splitlines()
    if block.language == "console":
        lines = [line[2:] for line in lines if line.startswith("$ ")]
    elif block.language not in ("sh", "bash", "shell"):
        return []
    return [command for line in lines for command in split_at(words_of(line), "&&", "||", ";")]


def words_of(line):
    reader = shlex.shlex(line, posix=True, punctuation_chars=True)
    reader.whitespace_split = True
    return list(reader)


def split_at(words, *marks):
    return [list(part) for is_mark, part in groupby(words, marks.__contains__) if not is_mark]


def arguments_of(program, words):
    """Return what follows `program` in a command, up to any redirection. None if it is not run."""
    for stage in split_at(words, "|"):
        own = split_at(stage, "<", ">")[0]
        while own and re.match(r"\w+=", own[0]):
            own = own[1:]
        if own[:1] == [program]:
            return own[1:]
    return None
