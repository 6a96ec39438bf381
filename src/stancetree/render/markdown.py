"""A result as Markdown, for a note, a ticket or a wiki."""

import re
from collections.abc import Collection

from stancetree.records.result import Result
from stancetree.render import switches, voices, wording
from stancetree.render.passages import Excerpt, excerpts_of, passages_of
from stancetree.render.terminal import one_line

# All that CommonMark, or GitHub's tables, mathematics, mentions and bare links, would act on.
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$@]|:(?=\S)|(?<=www)\.|^[-+=]")


def to_markdown(result: Result, *, off: Collection[int] = ()) -> str:
    """Write the verdict, the voices, each quotation in bold between its neighbours, and the sum.

    `off` holds the indices of units that a reader has switched off.
    """
    passages, cited, tally = passages_of(result), _voices(result), voices.tally(result)
    author = [
        *_section("Evidence", excerpts_of(result.evidence, passages), result),
        *_section(wording.OTHER_SIDE, excerpts_of(result.counter_evidence, passages), result),
    ]
    blocks = [
        f"# {_plain(result.claim)}",
        _plain(wording.citation(result.source)),
        f"**{wording.VERDICTS[result.stance]}** ({wording.confidence(result)}).",
        f"{voices.GENRES[result.reads_as]}." if result.reads_as else "",
        tally and f"Voices: {tally}.",
        *(f"**Warning:** {_plain(warning.message)}" for warning in result.warnings),
        *(cited + author if voices.come_first(result) else author + cited),
        "## How it adds up",
        "\n".join(f"- {name}: {_plain(step)}" for name, step in wording.sums(result).items()),
        *(["## Switched off", switches.note(result, off)] if off else []),
        *(f"> ~~{_plain(own.text)}~~" for own in passages if own.index in off),
        f"*{wording.caveat(result)}*",
    ]
    return "\n\n".join(block for block in blocks if block) + "\n"


def _section(title: str, excerpts: list[Excerpt], result: Result) -> list[str]:
    blocks = [f"## {title}"] if excerpts else []
    for excerpt in excerpts:
        blocks += [_quoted(excerpt), _caption(wording.notes(result, excerpt.quotation))]
    return blocks


def _voices(result: Result) -> list[str]:
    blocks = []
    for side, own in voices.sides(result).items():
        blocks += [f"## {voices.HEADINGS[side]}"] + [voices.NOBODY] * (not own)
        for voice in own:
            blocks.append(f"**{_plain(voices.name(voice))}**")
            for best in voice.evidence[:1]:
                blocks += [f"> {_plain(best.text)}", _caption(wording.place(result, best))]
    if neutral := voices.taking(result, "neutral"):
        blocks += [f"## {voices.HEADINGS['neutral']}", _plain(voices.names(neutral))]
    return blocks


def _caption(notes: str) -> str:
    return f"*{_plain(notes[0].upper() + notes[1:]).removesuffix('.')}.*"


def _quoted(excerpt: Excerpt) -> str:
    *above, before = excerpt.before.split("\n")
    after, *below = excerpt.after.split("\n")
    # Asterisks make bold only if they have a space outside them or a letter inside.
    own = f"{_plain(before)} **{_plain(excerpt.quotation.text)}** {_plain(after)}".strip()
    return "\n>\n".join(f"> {line}" for line in [*map(_plain, above), own, *map(_plain, below)])


def _plain(text: str) -> str:
    r"""Escape text so that it is shown as it was written.

    >>> print(_plain("1. <b>*Tea*</b>"))
    1\. \<b\>\*Tea\*\</b\>
    """
    escaped = _MARKUP.sub(r"\\\g<0>", one_line(text))
    return re.sub(r"^(\d+)([.)])(?!\S)", r"\1\\\2", escaped)
