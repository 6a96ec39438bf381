"""`stancetree explain`."""

import json
from typing import Annotated

from typer import Argument, Option

from stancetree import examples
from stancetree.cli.console import article_from, tell
from stancetree.cli.options import Format, LoadDetector, Sentences, with_detector
from stancetree.errors import InputError
from stancetree.render.text import render_text
from stancetree.text.limits import check_article, check_claim


@with_detector
def explain(
    load_detector: LoadDetector,
    claim: Annotated[str, Argument(help="A statement, a yes/no question or a topic.")],
    article: Annotated[
        str | None, Argument(help="A text file. Standard input if left out or -.")
    ] = None,
    text: Annotated[str | None, Option(help="The article itself, in place of a file.")] = None,
    example: Annotated[
        bool, Option("--example", help="Use the bundled op-ed on free buses as the article.")
    ] = False,
    output_format: Format = "text",
    sentences: Sentences = 3,
    tree: Annotated[
        bool, Option("--tree", help="Add the whole stance tree to the text output.")
    ] = False,
) -> None:
    """Say where an article's author stands on a claim, and quote the sentences that show it."""
    check_claim(claim)
    if (article is not None) + (text is not None) + example > 1:
        raise InputError("Give one article only: a file, --text or --example.", "bad_option")
    if text is None:
        text = examples.free_buses() if example else article_from(article)
    check_article(text)

    result = load_detector().explain(claim, text, sentences=sentences)
    if tree and all(unit.subtree_belief is None for unit in result.units):
        raise InputError("This method builds no tree. Leave out --tree.", "bad_option")
    for warning in result.warnings:
        tell(f"Warning: {warning.message}")
    print(
        json.dumps(result.to_dict(), indent=2)
        if output_format == "json"
        else render_text(result, tree=tree)
    )
