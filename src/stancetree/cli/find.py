"""`stancetree find`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from stancetree.cli.console import tell
from stancetree.cli.jobs import storage_errors
from stancetree.cli.options import Corpora
from stancetree.cli.output import Overwrite
from stancetree.corpus.destination import check_destination
from stancetree.corpus.sources import read_corpora
from stancetree.errors import InputError
from stancetree.progress import counted
from stancetree.text.limits import check_claim

_TERMS_SHOWN = 8


def find(
    claim: Annotated[str, Argument(help="A statement, a yes/no question or a topic.")],
    corpora: Corpora,
    output: Annotated[
        Path, Option("--output", "-o", help="The .csv, .jsonl or .parquet file to write.")
    ],
    top: Annotated[int, Option(min=1, metavar="N", help="How many articles to keep.")] = 100,
    text_column: Annotated[
        str | None, Option(metavar="NAME", help="The column that holds the articles.")
    ] = None,
    overwrite: Overwrite = False,
) -> None:
    """Pick the articles of a corpus that are most about a claim, as a table for batch."""
    from stancetree.study.find.index import Index
    from stancetree.study.find.ranking import rank
    from stancetree.study.find.tables import FOUND_SUFFIXES, Skipped, articles_of, write_found
    from stancetree.study.find.terms import Meaning

    check_claim(claim)
    check_destination(output, FOUND_SUFFIXES, corpora, may_exist=overwrite)
    corpus, skipped = read_corpora(corpora, chosen={"text": text_column}), Skipped()
    articles = counted(articles_of(corpus, skipped), "Indexing", "articles")
    with storage_errors(output), closing(Index(articles)) as index:
        if skipped.first and not index.size:
            raise InputError(f"No article could be read: {skipped.first}", skipped.first.code)
        found, terms = rank(claim, index, Meaning.load(), top=top)
        write_found(found, output)
    tell(
        f"Searched above all for: {', '.join(terms[:_TERMS_SHOWN])}. If the press has another word "
        "for the subject, put it in the claim."
    )
    tell(
        f"{output} has the best {len(found):,} of {index.size:,} articles, with scores from "
        f"{found[0].score:.2f} to {found[-1].score:.2f}. The last may be on other subjects: see "
        "their `best_sentence`."
    )
    if skipped.count:
        tell(
            f"Left out, as they could not be read: {skipped.count:,}. The first was {skipped.first}"
        )
        raise Exit(1)
