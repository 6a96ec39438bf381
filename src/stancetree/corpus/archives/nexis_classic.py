"""Nexis's older layout, in which each article starts with a line such as "1 of 10 DOCUMENTS"."""

import re
from collections.abc import Sequence
from dataclasses import replace

from stancetree.corpus.archives.clippings import Clipping, Download
from stancetree.corpus.archives.dates import date_in
from stancetree.corpus.archives.fields import blocks_of
from stancetree.corpus.archives.nexis_fields import (
    COPYRIGHT,
    LABELS,
    clipping,
    is_field,
    is_load_date,
    stated_length,
)
from stancetree.text.paragraphs import is_finished
from stancetree.text.sentences import squeeze

COUNTER = r"(?:\d{1,7} \w{1,4} \d{1,7} DO[CK]UMENT\w*|(?i:do[ck]ument\w*) \d{1,7} \w{1,4} \d{1,7})"
_START = re.compile(rf"(?m)^[^\S\n]*(?:FOCUS - )?({COUNTER})[^\S\n]*$")
_LABELLED_LINE = re.compile(r"(?m)^[^\W\d][\w-]{2,25}:")
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_EDITION = re.compile(r".{0,30}\b(?:Edition|Ausgabe|Édition)\b.{0,10}|Correction Appended")
_MOST_HEAD_BLOCKS = 12
_LONGEST_UNKNOWN_FIELD = 100
_NEARLY_ALL = 0.9


def read_nexis_classic(text: str) -> Download | None:
    _, *parts = _START.split(text)
    records = [_blocks(part) for part in parts[1::2]]
    if not any(_is_field(block) for record in records for block in record[:_MOST_HEAD_BLOCKS]):
        return None
    clippings = [_clipping(record) for record in records]
    # Some sources have no foot, so its absence says little unless the article is the file's last.
    *earlier, last = clippings
    if last.is_cut and _has_its_length(records[-1], last) and all(c.is_cut for c in earlier):
        last = replace(last, is_cut=False)
    number, total = map(int, re.findall(r"\d+", parts[-2]))
    caution = f"ends at article {number:,} of {total:,}. Check that you have the other parts"
    clippings = [*(replace(own, is_cut=False) for own in earlier), last]
    return Download("Nexis", clippings, caution if number < total else None)


def _blocks(record: str) -> list[str]:
    """Unwrap the paragraphs. A field starts one even if no blank line comes before it."""
    spaced = _LABELLED_LINE.sub(lambda label: "\n" * _is_field(label[0]) + label[0], record)
    return [squeeze(block) for block in blocks_of(spaced)]


def _clipping(blocks: Sequence[str]) -> Clipping:
    """The order is outlet, date, headline, fields, text, more fields, and the copyright."""
    head = blocks[:_MOST_HEAD_BLOCKS]
    first_field = next((at for at, block in enumerate(head) if _is_field(block)), min(3, len(head)))
    start = first_field
    while start < len(blocks) and _may_be_field(blocks[start]) and not _is_foot(blocks[start]):
        start += 1
    end = start + _foot_at(blocks[start:])
    outlet, *lines = [line for line in head[:first_field] if not COPYRIGHT.match(line)] or [""]
    dated = next((at for at, line in enumerate(lines) if date_in(line)), 0)
    date = lines[dated] if lines and _YEAR.search(lines[dated]) else ""
    below = lines[dated + bool(date) :]
    title = " ".join(line for line in below if not _EDITION.fullmatch(line)) or " ".join(below[-1:])
    body = [block.removeprefix("BODY:").strip() for block in blocks[start:end]]
    fields = [*blocks[first_field:start], *blocks[end:]]
    return clipping(title, outlet, date, fields, [*filter(None, body)], is_cut=end == len(blocks))


def _foot_at(blocks: Sequence[str]) -> int:
    dated = [at for at, block in enumerate(blocks) if _has_label(block) and is_load_date(block)]
    end = len(blocks)
    while end and (_may_be_field(blocks[end - 1]) or COPYRIGHT.match(blocks[end - 1])):
        end -= 1
    # A transcript's or a diary's last lines look like fields, so a true one must vouch for them.
    if dated and (dated[-1] >= end - 1 or _is_foot(blocks[dated[-1]])):
        end = dated[-1]
        while end and _is_field(blocks[end - 1]):
            end -= 1
        return end
    sure = (
        at for at in range(end, len(blocks)) if _is_field(blocks[at]) or not _has_label(blocks[at])
    )
    return next(sure, len(blocks))


def _has_label(block: str) -> bool:
    return bool((field := LABELS.field(block)) and field.label.isupper())


def _is_field(block: str) -> bool:
    return _has_label(block) and is_field(block)


def _is_foot(block: str) -> bool:
    return "loaded" in LABELS.values([block])


def _may_be_field(block: str) -> bool:
    """A story may open with "PARIS: ...", but goes on to be a sentence."""
    is_short = len(block) < _LONGEST_UNKNOWN_FIELD and not is_finished(block)
    return _is_field(block) or (_has_label(block) and is_short)


def _has_its_length(blocks: Sequence[str], article: Clipping) -> bool:
    stated = next(filter(None, map(stated_length, blocks[:_MOST_HEAD_BLOCKS])), 0)
    return is_finished(article.text) and len(article.text.split()) >= _NEARLY_ALL * stated
