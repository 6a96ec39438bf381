"""`stancetree parse`."""

import json
from typing import Annotated, Literal

from typer import Option

from stancetree.cli.console import article_from, tell, text_from
from stancetree.cli.options import ArticleSource
from stancetree.cli.output import Output, OutputFile, Overwrite
from stancetree.discourse.document import Discourse, Level
from stancetree.discourse.formats import to_rs3, to_rsd
from stancetree.parser import Parser
from stancetree.records.document import Document
from stancetree.render.discourse import render_discourse
from stancetree.text.language import looks_english
from stancetree.text.limits import check_article

TreeFormat = Literal["text", "json", "rs3", "rsd"]


def parse(
    article: ArticleSource = None,
    output_format: Annotated[
        TreeFormat | None, Option("--format", help="How to print the tree.", show_default="text")
    ] = None,
    output: OutputFile = None,
    overwrite: Overwrite = False,
    edus: Annotated[
        bool,
        Option(
            "--edus", help="Read plain text: a unit per line, and a blank line between paragraphs."
        ),
    ] = False,
    level: Annotated[
        Level, Option(help="The tree's leaves: clauses (EDUs) or sentences. JSON holds both.")
    ] = "edu",
) -> None:
    """Print an article's discourse tree, by Rhetorical Structure Theory."""
    out = Output(output, [article], overwrite=overwrite)
    output_format = output_format or out.format_among(TreeFormat, "text")
    document = Document(text_from(article)) if edus else article_from(article)
    check_article(document)
    text = document.text
    for warning in document.warnings:
        tell(f"Warning: {warning.message}")
    if not looks_english(text):
        tell("Warning: The text does not look like English, the only language the parser knows.")
    parser = Parser()
    found = parser.parse_edus(text.splitlines()) if edus else parser.parse(text)
    out.write(_written(found, output_format, level).removesuffix("\n") + "\n")


def _written(found: Discourse, output_format: TreeFormat, level: Level) -> str:
    if output_format == "json":
        return json.dumps(found.to_dict(), indent=2)
    if output_format == "text":
        return render_discourse(found, level)
    return (to_rs3 if output_format == "rs3" else to_rsd)(found, level)
