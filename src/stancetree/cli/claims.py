"""`stancetree claims`."""

import json
import re
from dataclasses import asdict
from typing import Annotated, Literal

from typer import Option

from stancetree.cli.console import chosen_article, tell
from stancetree.cli.options import ArticleSource, ArticleText, Example
from stancetree.cli.output import Output, OutputFile, Overwrite
from stancetree.detector import Detector
from stancetree.records.document import Document
from stancetree.render.terminal import one_line

_Format = Literal["text", "json"]
# Between double quotation marks, these mean the same to sh, cmd and PowerShell.
_PLAIN_IN_ANY_SHELL = re.compile(r"\w[\w ,.;:?'’()/–—-]*")


def claims(
    article: ArticleSource = None,
    text: ArticleText = None,
    example: Example = False,
    count: Annotated[int, Option(min=1, metavar="N", help="Give at most this many claims.")] = 3,
    output_format: Annotated[
        _Format | None, Option("--format", help="How to print the claims.", show_default="text")
    ] = None,
    output: OutputFile = None,
    overwrite: Overwrite = False,
) -> None:
    """Quote the sentences that best state an article's own main claims."""
    out = Output(output, [article], overwrite=overwrite)
    given = chosen_article(article, text, example=example)
    found = Detector(tree=False).find_claims(given, count=count)
    for warning in given.warnings if isinstance(given, Document) else ():
        tell(f"Warning: {warning.message}")

    lines = [one_line(quotation.text) for quotation in found]
    if (output_format or out.format_among(_Format, "text")) == "json":
        out.write(json.dumps(list(map(asdict, found)), indent=2) + "\n")
    else:  # the claims and nothing else, so that `batch --claims` can read them
        out.write("\n".join(f"{line}\n" for line in lines))
        if found:
            shown = next(filter(_PLAIN_IN_ANY_SHELL.fullmatch, lines), "CLAIM")
            tell(f'To ask a claim of another article: stancetree explain "{shown}" ARTICLE')
    if not found:
        tell("No claims were found: this article seems to assert nothing of its own.")
