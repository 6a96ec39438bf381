"""A PDF's lines as paragraphs, judged by where they stand. Lengths are in points."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from stancetree.readers.formats.hyphens import is_word
from stancetree.text.paragraphs import is_finished


@dataclass(frozen=True, slots=True)
class Line:
    """`y` is the baseline, and grows down the page. `size` is the font's."""

    page: int
    text: str
    left: float
    right: float
    y: float
    size: float
    in_margin: bool


Paragraph = list[Line]

_PAGE_NUMBER = re.compile(
    r"(?i)[-–—\[]? ?(?:page |p\. ?)?(?:\d{1,4}|[ivx]{1,5})(?: ?(?:of|/) ?\d+)?"
    r"(?: ?[-–—\]]| \| page)?"
)
_OUTER_NUMBER = re.compile(r"^\d{1,4}\b|\b\d{1,4}$")
_PRINT_STAMP = re.compile(r"\d\d,? \d\d?[:.]\d\d\b|(?:https?|file)://")
_BULLET = re.compile(r"[•·◦▪‣●■\uf0b7\uf0a7]")
_LISTED = re.compile(r"(?:\(?\d{1,2}[.)]|[-*]) ")
_NEW_BLOCK = 1.2  # times the usual distance between lines
_SMALLER = 0.95
_EDGE_ROWS = 3
_DROP_CAPS = 5  # on one page
_NEIGHBOURS = 6
_LONGEST_INTERRUPTION = 12


def body_size(lines: list[Line]) -> float:
    """Return the size of the font in which most of the text is set."""
    sizes: Counter[float] = Counter()
    for line in [line for line in lines if not line.in_margin] or lines:
        sizes[round(line.size, 1)] += len(line.text)
    return max(sizes, key=sizes.__getitem__, default=1.0)


def without_running_heads(pages: list[list[Line]]) -> list[Line]:
    """Drop page numbers, and the lines that recur in one place above or below the text."""
    lines = [line for page in pages for line in page]
    size = body_size(lines)
    gap = _NEW_BLOCK * _leading(lines) * size
    edges = {line for page in pages for line in _edge_lines(page, gap)}
    repeated = _recurring(edges, _wording, len(pages))
    numbered = _recurring(edges, _numbering, len(pages))

    def is_running(line: Line) -> bool:
        if _PAGE_NUMBER.fullmatch(line.text):
            return True
        if line.size < _SMALLER * size and (line.in_margin or line in repeated):
            return True
        has_number = line in numbered or (line.in_margin and line.text.endswith(f" {line.page}"))
        is_heading = size < _SMALLER * line.size
        return not is_finished(line.text) and (line in repeated or (has_number and not is_heading))

    # A browser prints its header however close under it the text starts.
    small = {line for line in lines if line.in_margin and line.size < _SMALLER * size}
    running = set(filter(is_running, edges)) | _recurring(small, _wording, len(pages))
    running |= {line for line in small if _PRINT_STAMP.search(line.text)}
    return [line for line in lines if line not in running]


def with_drop_caps_joined(page: list[Line]) -> list[Line]:
    """Give a paragraph's large first letter back to the highest line that stands beside it."""
    lines = list(page)
    for cap in [line for line in page if len(line.text) == 1 and line.text.isupper()][:_DROP_CAPS]:
        beside = [
            line
            for line in lines
            if line.size < cap.size / 1.8
            and 0 < line.left - cap.left < 1.5 * cap.size
            and 0 < cap.y - line.y < cap.size
        ]
        if first := min(beside, key=lambda line: line.y, default=None):
            is_apart = cap.text in "AI" and not is_word(
                cap.text + first.text.split()[0].strip(",.")
            )
            text = cap.text + " " * is_apart + first.text
            lines = [
                replace(line, text=text) if line is first else line
                for line in lines
                if line is not cap
            ]
    return lines


def paragraphs_of(lines: list[Line]) -> list[Paragraph]:
    leading, size = _leading(lines), body_size(lines)
    paragraphs = [lines[:1]] if lines else []
    for index, (above, below) in enumerate(pairwise(lines)):
        nearby = lines[max(0, index - _NEIGHBOURS) : index + _NEIGHBOURS]
        if not _continues(above, below, nearby, leading):
            back = _interrupted(paragraphs, below) if _same_size(below.size, size) else None
            paragraphs.append([] if back is None else paragraphs.pop(-back))
        paragraphs[-1].append(below)
    return paragraphs


def _leading(lines: list[Line]) -> float:
    """Return the usual distance between a paragraph's lines, in multiples of their size."""
    steps = Counter(
        round((below.y - above.y) / above.size, 1)
        for above, below in pairwise(lines)
        if _is_under(above, below)
        and _same_size(above.size, below.size)
        and not is_finished(above.text)
    )
    return max(steps, key=steps.__getitem__, default=1.2)


def _edge_lines(page: list[Line], gap: float) -> Iterator[Line]:
    """Yield the few lines that a gap sets apart at the top of a page, and at the bottom."""
    downwards = sorted(page, key=lambda line: line.y)
    for lines in (downwards, downwards[::-1]):
        steps = [abs(inner.y - outer.y) for outer, inner in pairwise(lines[: _EDGE_ROWS + 1])]
        steps += [gap + 1] * (len(lines) <= _EDGE_ROWS)
        yield from lines[: max((n for n, step in enumerate(steps, 1) if step > gap), default=0)]


def _recurring(lines: set[Line], mark: Callable[[Line], object], pages: int) -> set[Line]:
    """Return the lines whose mark is found at the same height on several pages."""
    places = {line: (mark(line), round(line.y / 4)) for line in lines if mark(line) is not None}
    counts = Counter(place for place, _ in {(place, line.page) for line, place in places.items()})
    return {line for line, place in places.items() if counts[place] >= (2 if pages <= 6 else 3)}


def _wording(line: Line) -> str:
    return re.sub(r"\d+", "0", line.text)


def _numbering(line: Line) -> int | None:
    """Return how far a number at either end of a line is ahead of its page's place in the file."""
    number = _OUTER_NUMBER.search(line.text)
    return int(number[0]) - line.page if number else None


def _continues(above: Line, below: Line, nearby: list[Line], leading: float) -> bool:
    if not _same_size(above.size, below.size) or _BULLET.match(below.text):
        return False
    finished = is_finished(above.text)
    if not finished and (below.text[0].islower() or above.text.endswith((",", "-"))):
        return True
    if _LISTED.match(below.text) and (finished or _LISTED.match(above.text)):
        return False
    if _is_under(above, below):
        if below.y - above.y > _NEW_BLOCK * leading * above.size:
            return False
        margin = above.left
    else:
        margin = min(line.left for line in _column(below, nearby) if line.page == below.page)
    is_indented = below.left - margin > 0.8 * below.size
    return not (finished and is_indented) and _is_full(above, below, nearby)


def _column(line: Line, nearby: list[Line]) -> list[Line]:
    overlapping = (other for other in nearby if other.left < line.right and line.left < other.right)
    return [line, *(other for other in overlapping if _same_size(line.size, other.size))]


def _is_full(line: Line, following: Line, nearby: list[Line]) -> bool:
    """Tell whether a line ended only because the next word would not fit in its column."""
    width = max(other.right for other in _column(line, nearby)) - line.left
    next_word = following.text.split(maxsplit=1)[0]
    filled = (line.right - line.left) * (1 + (len(next_word) + 1) / len(line.text))
    return filled >= (0.92 if is_finished(line.text) else 0.8) * width


def _interrupted(paragraphs: list[Paragraph], line: Line) -> int | None:
    """Count back, past footnotes and captions, to a paragraph that `line` carries on."""
    for back, paragraph in enumerate(reversed(paragraphs[-_LONGEST_INTERRUPTION:]), start=1):
        last = paragraph[-1]
        if last.size >= _SMALLER * line.size:
            is_cut = back > 1 and _same_size(last.size, line.size) and not is_finished(last.text)
            # A line or two may be a heading, so what follows must plainly carry it on.
            goes_on = line.text[0].islower() or (len(paragraph) > 2 and last.page != line.page)
            return back if is_cut and goes_on and line.page - last.page <= 1 else None
    return None


def _is_under(above: Line, below: Line) -> bool:
    return above.page == below.page and below.y - above.y > above.size / 2


def _same_size(one: float, other: float) -> bool:
    return min(one, other) >= _SMALLER * max(one, other)
