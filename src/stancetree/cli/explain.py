"""`stancetree explain`."""

import os
from functools import partial
from pathlib import PurePath
from typing import Annotated, Literal

from typer import Argument, Option

from stancetree.cli.console import chosen_article, tell
from stancetree.cli.options import (
    ArticleSource,
    ArticleText,
    Example,
    Sentences,
    sparing,
    with_detector,
)
from stancetree.cli.output import Output, OutputFile, Overwrite
from stancetree.cli.review import MinConfidence
from stancetree.detector import Detector
from stancetree.errors import InputError
from stancetree.readers.articles import ARTICLE_SUFFIXES
from stancetree.render.formats import written
from stancetree.render.text import render_text
from stancetree.text.limits import check_claim

_Format = Literal["text", "json", "markdown", "html"]


@with_detector
def explain(
    load_detector: partial[Detector],
    claim: Annotated[str, Argument(help="A statement, a yes/no question or a topic.")],
    article: ArticleSource = None,
    text: ArticleText = None,
    example: Example = False,
    output_format: Annotated[
        _Format | None, Option("--format", help="How to print the result.", show_default="text")
    ] = None,
    output: OutputFile = None,
    overwrite: Overwrite = False,
    sentences: Sentences = 3,
    min_confidence: MinConfidence = None,
    tree: Annotated[
        bool, Option("--tree", help="Add the whole stance tree to the text output.")
    ] = False,
) -> None:
    """Say where an article's author stands on a claim, and quote the sentences that show it."""
    check_claim(claim)
    out = Output(output, [article], overwrite=overwrite)
    output_format = output_format or out.format_among(_Format, "text")
    if tree and output_format == "markdown":
        raise InputError("Markdown has no tree. Use --format text or html.", "bad_option")
    try:
        given = chosen_article(article, text, example=example)
    except InputError as error:
        if article is None and text is None and _names_an_article(claim):
            raise InputError(
                f"{claim} looks like an article, and a claim must come before it: stancetree "
                'explain "CLAIM" ARTICLE. To find the claims that it makes, run: stancetree '
                "claims ARTICLE",
                error.code,
            ) from error
        raise

    shows_tree = tree or output_format in ("json", "html")
    result = sparing(load_detector, tree=shows_tree)().explain(claim, given, sentences=sentences)
    if tree and all(unit.subtree_belief is None for unit in result.units):
        raise InputError("This method builds no tree. Leave out --tree.", "bad_option")
    if min_confidence is not None:
        result = result.marked_for_review(min_confidence)
    for warning in result.warnings:
        tell(f"Warning: {warning.message}")
    if tree and output_format == "text":
        out.write(render_text(result, tree=True) + "\n")
    else:
        out.write(written(result, output_format))


def _names_an_article(claim: str) -> bool:
    is_address = claim.lower().startswith(("http://", "https://"))
    is_file = os.path.isfile(claim)  # noqa: PTH113, since Path would raise if the name is too long
    return is_address or is_file or PurePath(claim).suffix.lower() in ARTICLE_SUFFIXES
