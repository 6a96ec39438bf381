"""A script that reads a PDF from standard input, and prints its lines and their places as JSON.

It has a process of its own because a few kilobytes of PDF can expand without end inside PDFium,
where nothing can interrupt it, and because PDFium is not safe in threads. It imports nothing from
stancetree, so that it starts quickly. Its arguments are its limits, in characters and in bytes.
"""

import ctypes
import json
import math
import re
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

_LINE_END_HYPHEN = 2  # PDFium's code for one
_BEFORE_FOOTNOTE_MARK = re.compile(r"[^\d\s][.,;:!?”’\")]$")
_LINE_NUMBER = re.compile(r"\d{1,4}(?= |$)")
_MARGIN = 54  # points
_SCANNED_SHARE = 0.25
_OUTLINED_LETTERS = 200


class Letter(NamedTuple):
    """`x` and `y` are in points, rightwards and downwards once the page is turned to read it."""

    text: str
    x: float
    y: float
    size: float
    direction: int
    in_margin: bool


def main(most_characters: int, most_memory: int) -> dict[str, Any]:
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # a stricter limit is already in force
            resource.setrlimit(resource.RLIMIT_AS, (most_memory, most_memory))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        pdf = pdfium.PdfDocument(sys.stdin.buffer.read())
        characters = accumulate(page.get_textpage().count_chars() for page in _pages(pdf))
        if any(count > most_characters for count in characters):
            return {"error": "too_long"}
        pages = [{"lines": _lines(page), "pictured": _is_pictured(page)} for page in _pages(pdf)]
    except pdfium.PdfiumError as error:
        locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        return {"error": "encrypted" if locked else "damaged"}
    fields = {}
    for key in ("Title", "Author"):
        with suppress(UnicodeError):
            fields[key] = pdf.get_metadata_value(key)
    return {"pages": pages, "fields": fields}


def _pages(pdf: pdfium.PdfDocument) -> Iterator[pdfium.PdfPage]:
    for page in pdf:
        yield page
        page.close()


def _lines(page: pdfium.PdfPage) -> list[dict[str, Any]]:
    """Cut lines by their baselines, since PDFium's own breaks run a page's header into its text."""
    letters = list(_letters(page))
    # A watermark, or a stamp up the margin, runs another way than the page's text.
    directions = Counter(letter.direction for letter in letters)
    upright = max(directions, key=directions.__getitem__, default=0)
    lines: list[list[Letter]] = []
    for letter in (letter for letter in letters if letter.direction == upright):
        if not lines or not _is_beside(lines[-1][-1], letter):
            lines.append([letter])
        elif not _is_footnote_mark(letter, lines[-1]):
            lines[-1].append(letter)
    return [_line(line) for line in _unnumbered(_unnumbered(lines, 1), -1) if line]


def _unnumbered(lines: list[list[Letter]], way: int) -> list[list[Letter]]:
    """Drop numbers that count up beside all the text: on its left if `way` is 1, or its right."""
    cut = []
    for line in filter(None, lines):
        number = _LINE_NUMBER.match("".join(letter.text for letter in line).strip()[::way])
        digits = len(number[0]) if number else 0
        cut.append((line[::way][:digits], line[::way][digits:]))
    edge = min((way * rest[0].x for _, rest in cut if rest and not rest[0].in_margin), default=-1e9)
    outside = {
        index: int("".join(digit.text for digit in number[::way]))
        for index, (number, _) in enumerate(cut)
        if number and way * number[-1].x + 1.3 * number[-1].size < edge
    }
    steps = [after - before for before, after in pairwise(outside.values())]
    if 2 * sum(step in (1, 5, 10) for step in steps) <= len(steps):
        return lines
    return [
        (rest if n in outside else number + rest)[::way] for n, (number, rest) in enumerate(cut)
    ]


def _letters(page: pdfium.PdfPage) -> Iterator[Letter]:
    """Yield every character that is not a space. One that follows a space starts with it."""
    text, (_, bottom, _, top) = page.get_textpage(), page.get_bbox()
    x, y, matrix, space = ctypes.c_double(), ctypes.c_double(), raw.FS_MATRIX(), ""
    for index in range(text.count_chars()):
        code = raw.FPDFText_GetUnicode(text.raw, index)
        character = "-" if code == _LINE_END_HYPHEN else chr(min(code, sys.maxunicode))
        if character.isspace():
            space = " "
            continue
        raw.FPDFText_GetCharOrigin(text.raw, index, x, y)
        raw.FPDFText_GetMatrix(text.raw, index, matrix)
        size = raw.FPDFText_GetFontSize(text.raw, index) * math.hypot(matrix.c, matrix.d)
        angle = math.atan2(matrix.b, matrix.a)
        cos, sin = math.cos(angle), math.sin(angle)
        yield Letter(
            space + character,
            x.value * cos + y.value * sin,
            x.value * sin - y.value * cos,
            max(abs(size), 1.0),
            round(math.degrees(angle) / 15) % 24,
            not bottom + _MARGIN < y.value < top - _MARGIN,
        )
        space = ""


def _is_beside(one: Letter, other: Letter) -> bool:
    """Allow for a superscript, but not for a drop cap."""
    return abs(one.y - other.y) < 0.85 * min(one.size, other.size)


def _is_footnote_mark(letter: Letter, line: list[Letter]) -> bool:
    """Tell a small digit after punctuation, which would hide the end of a sentence."""
    if not letter.text.strip().isdigit() or letter.size >= 0.9 * line[-1].size:
        return False
    return bool(_BEFORE_FOOTNOTE_MARK.search("".join(before.text for before in line[-2:])))


def _line(letters: list[Letter]) -> dict[str, Any]:
    middle = letters[len(letters) // 2]  # the first may be a bullet, or a footnote's number
    return {
        "text": "".join(letter.text for letter in letters),
        "left": letters[0].x,
        "right": letters[-1].x + middle.size / 2,
        "y": middle.y,
        "size": middle.size,
        "in_margin": middle.in_margin,
    }


def _is_pictured(page: pdfium.PdfPage) -> bool:
    """Tell whether a page may show words that are not text: a scan, or letters drawn as shapes."""
    covered = shapes = 0.0
    for item in page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_PATH]):
        if item.type == raw.FPDF_PAGEOBJ_PATH:
            shapes += 1
            continue
        while item.container is not None:  # bounds inside a form are not in the page's units
            item = item.container
        left, bottom, right, top = item.get_bounds()
        covered += (right - left) * (top - bottom)
    return covered >= _SCANNED_SHARE * math.prod(page.get_size()) or shapes >= _OUTLINED_LETTERS


if __name__ == "__main__":
    json.dump(main(*map(int, sys.argv[1:])), sys.stdout)
