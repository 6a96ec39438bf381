"""Nexis's present layout, in which each article has a "Body" and an "End of Document"."""

import re
from collections.abc import Sequence
from itertools import groupby

from stancetree.corpus.archives.clippings import Clipping, Download
from stancetree.corpus.archives.dates import date_in
from stancetree.corpus.archives.fields import Labels
from stancetree.corpus.archives.nexis_fields import (
    COPYRIGHT,
    LABELS,
    clipping,
    is_field,
    is_load_date,
    stated_length,
)
from stancetree.text.sentences import squeeze

END = r"(?i:(?:end|ende|einde|fin|fine|fim) \w{2,3} (?:het )?do[ck]ument\w*)"
_HEADINGS = Labels(
    body="Body, Text, Textkörper, Corps, Texte, Cuerpo, Texto, Corpo, Testo, Hoofdtekst, Tekst",
    foot="Classification, Graphic, Correction, Klassifizierung, Klassifikation, Grafik, Graphique, "
    "Clasificación, Gráfico, Classificazione, Classificatie",
)
_COUNT = re.compile(r"(?i)do[ck]ument\w* \((\d{1,7})\)")
_MOST_HEAD_LINES = 20
_LONGEST_HEADING = 25


def read_nexis_uni(text: str) -> Download | None:
    lines = [line for line in map(str.strip, text.split("\n")) if line]
    bodies = [at for at in range(len(lines)) if _opens_body(lines, at)]
    ends = {line for line in lines if re.fullmatch(END, line)}
    if not ends and len(bodies) > 1:  # in another language, it is what comes before a headline
        before = lines[max(0, _date_line(lines, bodies[1]) - 3)]
        ends = {before} if lines.count(before) >= len(bodies) - 1 and _is_heading(before) else ends
    if not bodies or not (ends or any(map(_is_loaded, lines)) or _COUNT.search(text[:1000])):
        return None
    *whole, last = [list(own) for is_end, own in groupby(lines, ends.__contains__) if not is_end]
    clippings = [_clipping(record, is_closed=True) for record in whole]
    clippings.append(_clipping(last, is_closed=lines[-1] in ends))
    listed = next(filter(None, map(_COUNT.fullmatch, lines[:_MOST_HEAD_LINES])), None)
    if listed and int(listed[1]) > len(clippings):
        caution = f"lists {int(listed[1]):,} articles, and holds {len(clippings):,}"
        return Download("Nexis", clippings, caution)
    return Download("Nexis", clippings)


def _opens_body(lines: Sequence[str], at: int) -> bool:
    if not at or not _is_heading(lines[at]):
        return False
    if _HEADINGS.role(lines[at]) == "body":
        head = lines[max(0, at - _MOST_HEAD_LINES) : at]
        return any(map(stated_length, head)) or is_field(head[-1])
    while at and _is_field(lines[at - 1]):
        at -= 1
        if stated_length(lines[at]):
            return True
    return False


def _clipping(lines: Sequence[str], *, is_closed: bool) -> Clipping:
    """The order is headline, outlet, date, copyright, fields, "Body", text and more fields."""
    body = next((at for at in range(len(lines)) if _opens_body(lines, at)), None)
    if body is None:
        return Clipping(title=lines[0], is_cut=not is_closed)
    dated = _date_line(lines, body)
    title, outlet = ["", "", *lines[max(0, dated - 2) : dated]][-2:]  # a cover may come before
    end = _foot_at(lines, body + 1)
    text = [squeeze(line) for line in lines[body + 1 : end]]
    if text[:1] == ["ABSTRACT"] and "FULL TEXT" in text:
        text = text[text.index("FULL TEXT") + 1 :]
    is_cut = not is_closed and end == len(lines)
    return clipping(title, outlet, lines[dated], lines[dated:body], text, is_cut=is_cut)


def _date_line(lines: Sequence[str], body: int) -> int:
    """Return the line under the outlet. An undated article has its copyright or a field there."""
    head = range(max(0, body - _MOST_HEAD_LINES), body)
    marked = [at for at in head if COPYRIGHT.match(lines[at]) or stated_length(lines[at])]
    under = marked[-1] if marked else body
    while under > head.start and (_is_field(lines[under - 1]) or COPYRIGHT.match(lines[under - 1])):
        under -= 1
    above = range(under - 1, max(head.start, under - 5), -1)  # past "Final Edition" and the like
    for is_date in (date_in, re.compile(r"\b(?:19|20)\d\d$").search):
        if dated := [at for at in above if is_date(lines[at])]:
            return dated[0]
    return under


def _foot_at(lines: Sequence[str], start: int) -> int:
    end = len(lines)
    # A line that was cut as it began must not hide the fields before it.
    if end > start + 1 and _is_heading(lines[-1]) and _is_field(lines[-2]):
        end -= 1
    while end > start and (_is_field(lines[end - 1]) or is_load_date(lines[end - 1])):
        end -= 1
    if len(lines) - end > 2 and end > start and lines[end - 1].isalpha():
        end -= 1  # "Classification", in any language
    last_lines = range(max(start + 1, end - _MOST_HEAD_LINES), end)
    return next((at for at in last_lines if _HEADINGS.role(lines[at]) == "foot"), end)


def _is_field(line: str) -> bool:
    """Whatever the language, a label has a no-break space after its colon."""
    field = LABELS.field(line)
    return bool(field and (is_field(line) or line.startswith(f"{field.label}:\xa0")))


def _is_loaded(line: str) -> bool:
    return "loaded" in LABELS.values([line])


def _is_heading(line: str) -> bool:
    return len(line) < _LONGEST_HEADING and line.replace(" ", "").replace("-", "").isalpha()
