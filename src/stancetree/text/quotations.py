"""What typography alone says is quoted: quotation marks, `>` lines, posts and transcripts."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from stancetree.text.paragraphs import Span

# Newspaper archives double the single marks. A third one belongs to a quotation inside.
_MARK = re.compile(r"""(?P<opening>[“«]|``(?=\w)|‘‘)|(?P<straight>"|'{2,3})|[”»]|’{2,3}""")
_MARKED_LINES = re.compile(r"^[ \t]*>.*", re.MULTILINE)
# How an embedded post is signed: "— Ann Lee (@annlee) March 3, 2019".
_SIGNATURE = re.compile(
    r"[—–-] ?(?P<name>[^\s—–(][^\n—–(]{0,60}?) \(@\w{1,30}\) +\w+\.? \d{1,2},? \d{4}"
)
_LONGEST_POST = 600
_SECOND_OPENING = re.compile(r"""[“«]|``|‘‘|\s(?:"|'')\w""")
# An apostrophe looks the same, so single marks count only round a capital and a closing stop.
_SINGLE_MARKS = re.compile(r"(?<!\S)[‘'][A-Z](?:(?!\s[‘']).){1,1000}?[,.?!][’'](?!\w)", re.DOTALL)
_LABEL = re.compile(
    r"((?:[A-Z][\w.'’-]{0,20} ){0,3}[A-Z][\w'’-]{0,20})(?: \([^()]{1,30}\)|, [A-Z .'-]{1,40})?:\s"
)
_NO_SPEAKER = re.compile(
    r"\b(also|answer|caption|claim|con|correction|credit|example|fact|false|image|more|myth|note"
    r"|opinion|photo|photograph|pro|problem|read|reality|related|see|solution|source|step|tip|true"
    r"|truth|update|verdict|video|watch|q|question)\b",
    re.IGNORECASE,
)


def inside_quotation_marks(paragraph: str) -> Iterator[Span]:
    """Yield the quoted spans, with their marks. One that is left open runs to the end.

    >>> list(inside_quotation_marks('A "b" c “d'))
    [(2, 5), (8, 10)]
    """
    opened = None
    for mark in _MARK.finditer(paragraph):
        at = mark.start()
        opens = mark["opening"] or (mark["straight"] and not paragraph[at - 1 : at].strip(" ([—–:"))
        if opens and opened is None:
            opened = at
        elif not opens and opened is not None:
            yield opened, mark.end()
            opened = None
    if opened is not None:
        yield opened, len(paragraph)


def quotations(text: str, paragraphs: Sequence[Span]) -> list[Span]:
    """Find the quotations whose ends are sure, in order. Each has one speaker.

    One that is left open goes on in the next paragraph, if that opens with a mark too.

    >>> quotations('“One.\\n“Two,” he said.', [(0, 5), (6, 21)])
    [(0, 12)]
    """
    found: list[Span] = []
    opened: int | None = None
    for offset, stop in paragraphs:
        paragraph, carried, opened = text[offset:stop], opened, None
        for start, end in inside_quotation_marks(paragraph):
            if _SECOND_OPENING.search(paragraph, start + 1, end):
                continue  # a closing mark was lost
            first = carried if start == 0 and carried is not None else offset + start
            if paragraph.endswith(('"', "”", "»", "''", "’’"), start + 1, end):
                found.append((first, offset + end))
            else:
                opened = first
        found += (own.span() for own in _SINGLE_MARKS.finditer(text, offset, stop))
    return merged(text, found, across_space=False)


def merged(text: str, spans: Iterable[Span], *, across_space: bool) -> list[Span]:
    """Sort spans and join those that overlap, or if asked, those with only white space between."""
    joined: list[Span] = []
    for start, end in sorted(spans):
        last = joined[-1][1] if joined else None
        if last is not None and (start < last or (across_space and not text[last:start].strip())):
            joined[-1] = joined[-1][0], max(last, end)
        else:
            joined.append((start, end))
    return joined


def is_within(span: Span, spans: Sequence[Span]) -> bool:
    """Tell whether a span starts inside one of some sorted spans that do not overlap."""
    before = bisect_left(spans, (span[0] + 1, 0))
    return before > 0 and span[0] < spans[before - 1][1]


def transcript_turns(text: str, paragraphs: Sequence[Span]) -> Iterator[tuple[Span, Span]]:
    """Yield each turn of a transcript, and the name in its label.

    >>> list(transcript_turns("LEE: Why?\\nRAY: No.", [(0, 9), (10, 18)]))
    [((0, 9), (0, 3)), ((10, 18), (10, 13))]
    """
    found = {at: label for at, own in enumerate(paragraphs) if (label := _LABEL.match(text, *own))}
    uses = Counter(label[1].split()[-1].lower() for label in found.values())
    labels = {
        at: label
        for at, label in found.items()
        if label[1].isupper() or uses[label[1].split()[-1].lower()] > 1
    }
    named = {
        at: set(label[1].lower().split())
        for at, label in labels.items()
        if not _NO_SPEAKER.search(label[1])
    }
    asked = {at for at, label in labels.items() if label[1] == "Q"}
    # "Ann Lee:" and then "Lee:" is one speaker, but "Ann Lee:" and then "Tom Lee:" are two.
    pairs = ((named[at - 1], name) for at, name in named.items() if at - 1 in named)
    if all(a <= b or b <= a for a, b in pairs) and not any(at + 1 in named for at in asked):
        return
    # Between the excerpts in a column, a paragraph with no label is the columnist's.
    is_whole = 2 * len(labels) >= len(paragraphs) - min(labels)
    for at, following in pairwise([*labels, len(paragraphs)]):
        if at in named:
            last = following - 1 if is_whole and following in labels else at
            yield (paragraphs[at][0], paragraphs[last][1]), labels[at].span(1)


def marked_lines(text: str) -> list[Span]:
    """Find the lines that start with `>`, as mail and forums quote."""
    return [line.span() for line in _MARKED_LINES.finditer(text)]


def embedded_posts(text: str) -> Iterator[tuple[Span, Span]]:
    """Yield each signed post, with its signature, and the name in that signature.

    >>> list(embedded_posts("She wrote:\\nVote no!\\n— Ann Lee (@lee) May 3, 2019"))
    [((11, 48), (22, 29))]
    """
    for signature in _SIGNATURE.finditer(text):
        earliest = max(0, signature.start() - _LONGEST_POST)
        before = text[earliest : signature.start()]
        above = before.rstrip()
        # A post that is only a picture leaves its signature right under the words that present it.
        # With no line break, nothing tells where the author's words end.
        is_alone = above.endswith(":") or "\n" not in before
        start = signature.start() if is_alone else earliest + above.rfind("\n") + 1
        yield (start, signature.end()), signature.span("name")
