"""RIS, as databases and reference managers write it.

Not by rispy, which drops a record that was cut short without a word, and loses paragraph breaks.
"""

import re
from collections import defaultdict

from stancetree.corpus.archives.clippings import Clipping, Download
from stancetree.corpus.archives.dates import date_in

START = r"TY {1,2}- [A-Z]{3,7}"
_TAG = re.compile(r"(?m)^([A-Z][A-Z\d])(?:[ \xa0]{2}[-–]| -(?= |$))")
_ONLY_ABSTRACTS = "is RIS, which may hold only abstracts. Look at a few of its texts"


def read_ris(text: str) -> Download | None:
    _, *records = re.split(rf"(?m)^(?={START})", text)
    tagged = [_tags(record) for record in records]
    if not any(len(tags) > 2 for tags in tagged):
        return None
    clippings = [_clipping(tags, is_last=tags is tagged[-1]) for tags in tagged]
    return Download("RIS", clippings, _ONLY_ABSTRACTS)


def _tags(record: str) -> dict[str, list[str]]:
    _, *parts = _TAG.split(record)
    tags = defaultdict(list)
    for tag, value in zip(parts[::2], parts[1::2], strict=True):
        tags[tag].append(value.strip())
    return dict(tags)


def _clipping(tags: dict[str, list[str]], *, is_last: bool) -> Clipping:
    def first_of(*names: str) -> list[str]:
        return next((tags[name] for name in names if any(tags.get(name, ()))), [""])

    dates = (date_in(value) for name in ("DA", "Y1", "PY") for value in tags.get(name, ()))
    return Clipping(
        text="\n\n".join(first_of("FT", "AB", "N2")),
        title=first_of("TI", "T1")[0],
        outlet=first_of("T2", "JF", "JO", "JA")[0],
        author="; ".join(first_of("AU", "A1")),
        date=next(filter(None, dates), None),
        section=first_of("SE")[0],
        is_cut=is_last and "ER" not in tags,
    )
