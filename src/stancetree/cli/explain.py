"""`stancetree explain`."""

from typing import Annotated, Literal

from typer import Argument, Option

from stancetree import examples
from stancetree.cli.console import article_from, tell
from stancetree.cli.options import ArticleSource, LoadDetector, Sentences, with_detector
from stancetree.cli.output import Output, OutputFile, Overwrite
from stancetree.cli.review import MinConfidence
from stancetree.errors import InputError
from stancetree.records.document import Document
from stancetree.render.formats import written
from stancetree.render.text import render_text
from stancetree.text.limits import check_article, check_claim

_Format = Literal["text", "json", "markdown", "html"]


@with_detector
def explain(
    load_detector: LoadDetector,
    claim: Annotated[str, Argument(help="A statement, a yes/no question or a topic.")],
    article: ArticleSource = None,
    text: Annotated[str | None, Option(help="The article itself, in place of a file.")] = None,
    example: Annotated[
        bool, Option("--example", help="Use the bundled op-ed on free buses as the article.")
    ] = False,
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
    if (article is not None) + (text is not None) + example > 1:
        raise InputError("Give one article only: a file, --text or --example.", "bad_option")
    if tree and output_format == "markdown":
        raise InputError("Markdown has no tree. Use --format text or html.", "bad_option")
    given: str | Document | None = examples.free_buses() if example else text
    if given is None:
        given = article_from(article)
    check_article(given)

    result = load_detector().explain(claim, given, sentences=sentences)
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
