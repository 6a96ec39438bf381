"""The `stancetree` command: its subcommands, and how failures reach the user."""

import io
import logging
import sys
from contextlib import suppress
from importlib.metadata import version
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from stancetree.cli.batch import batch
from stancetree.cli.claims import claims
from stancetree.cli.compare import compare
from stancetree.cli.console import tell
from stancetree.cli.download import download
from stancetree.cli.evaluate import evaluate_stance
from stancetree.cli.evaluate_coding import evaluate_agreement, evaluate_sheet
from stancetree.cli.evaluate_parser import evaluate_parser
from stancetree.cli.evaluate_xsd import evaluate_xsd
from stancetree.cli.explain import explain
from stancetree.cli.find import find
from stancetree.cli.parse import parse
from stancetree.cli.report import report
from stancetree.cli.serve import serve
from stancetree.cli.shares import shares
from stancetree.cli.train_memnet import train_memnet
from stancetree.cli.train_stance import train_stance
from stancetree.cli.windows import ExpandingPaths
from stancetree.errors import StancetreeError


class _StanceByDefault(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if args and args[0] not in (*self.commands, "--help"):
            args = ["stance", *args]
        return super().parse_args(ctx, args)


app = typer.Typer(
    cls=ExpandingPaths,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # importing rich would take a third of the time of --help
)
for command in (explain, claims, compare, find, batch, shares, report, serve, parse, download):
    # Left to itself, the list of commands would cut each summary short.
    app.command(short_help=(command.__doc__ or "").partition("\n")[0])(command)

evaluate = typer.Typer(cls=_StanceByDefault, no_args_is_help=True)
evaluate.command("stance")(evaluate_stance)
evaluate.command("sheet")(evaluate_sheet)
evaluate.command("agreement")(evaluate_agreement)
evaluate.command("parser")(evaluate_parser)
evaluate.command("xsd")(evaluate_xsd)
app.add_typer(
    evaluate,
    name="evaluate",
    help="Measure against labelled data. `evaluate TABLE` is short for `evaluate stance TABLE`.",
)

train = typer.Typer(no_args_is_help=True)
train.command("stance")(train_stance)
train.command("memnet")(train_memnet)
app.add_typer(train, name="train", help="Train a model. Needs the torch extra.")


def _print_version(asked: bool) -> None:
    if asked:
        print(f"stancetree {version('stancetree')}")
        raise typer.Exit


@app.callback()
def _root(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Where an article's author stands on a claim, and the sentences that show it."""


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Line endings go out as they are, or Windows would double each CR of a CSV.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    log = logging.getLogger("stancetree")
    log.handlers = [logging.StreamHandler()]
    log.setLevel(logging.INFO)
    try:
        try:
            app(prog_name="stancetree", windows_expand_args=False)
        finally:
            print(end="", flush=True)  # or a full disk would be met only as Python exits
    except StancetreeError as error:
        tell(f"Error: {error}")
        sys.exit(error.exit_status)
    except OSError as error:
        if not isinstance(error, BrokenPipeError):  # the reader, such as `head`, has had enough
            subject = error.filename or "Cannot write the output"
            tell(f"Error: {subject}: {error.strerror or error}.")
        with suppress(OSError):
            sys.stdout.close()  # drops what could not be written
        sys.exit(1)
