"""A result as Markdown, for a note, a ticket or a wiki."""

import re

from stancetree.records.result import Result
from stancetree.render import wording
from stancetree.render.passages import Excerpt, excerpts_of, passages_of
from stancetree.render.terminal import one_line

# All that CommonMark, or GitHub's tables, mathematics, mentions and bare links, would act on.
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$@]|:(?=\S)|(?<=www)\.|^[-+=]")


def to_markdown(result: Result) -> str:
    """Write the verdict, each quotation in bold between its neighbours, and the sum."""
    passages = passages_of(result)
    blocks = [
        f"# {_plain(result.claim)}",
        _plain(wording.citation(result.source)),
        f"**{wording.VERDICTS[result.stance]}** ({wording.confidence(result)}).",
        *(f"**Warning:** {_plain(warning.message)}" for warning in result.warnings),
        *_section("Evidence", excerpts_of(result.evidence, passages), result),
        *_section(wording.OTHER_SIDE, excerpts_of(result.counter_evidence, passages), result),
        "## How it adds up",
        "\n".join(f"- {name}: {_plain(step)}" for name, step in wording.sums(result).items()),
        f"*{wording.CAVEAT}*",
    ]
    return "\n\n".join(block for block in blocks if block) + "\n"


def _section(title: str, excerpts: list[Excerpt], result: Result) -> list[str]:
    blocks = [f"## {title}"] if excerpts else []
    for excerpt in excerpts:
        notes = [wording.place(result, excerpt.quotation), *wording.role(excerpt.passage.unit)]
        blocks += [_quoted(excerpt), f"*{'; '.join(notes).capitalize()}.*"]
    return blocks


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
