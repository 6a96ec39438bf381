"""The docs name only commands, flags and scripts that exist, and leave no flag out."""

import re

import typer
from documentation import (
    PAGES,
    ROOT,
    arguments_of,
    blocks,
    code_spans,
    command_lines,
    every_page,
    words_of,
)

from stancetree import cli

APP = typer.main.get_command(cli.app)
SCRIPTS = [*ROOT.glob("benchmarks/*.py"), *ROOT.glob("recipes/*/*.py")]
FLAG = re.compile(r"(?<![\w-])--[a-z][a-z-]*")


def subcommands(command):
    return getattr(command, "commands", {})


def flags_of(command):
    own = {flag for option in command.params for flag in (*option.opts, *option.secondary_opts)}
    return {"--help", *filter(FLAG.match, own)}


def every_flag(command=APP):
    return flags_of(command).union(*map(every_flag, subcommands(command).values()))


def flags_in(words):
    return {found[0] for found in map(FLAG.match, words) if found}


def chosen(arguments):
    """Return the command that some arguments choose, and the rest of them."""
    command, rest = APP, list(arguments)
    while rest and rest[0] in subcommands(command):
        command = subcommands(command)[rest.pop(0)]
    if rest and command is subcommands(APP)["evaluate"]:
        return subcommands(command)["stance"], rest
    return command, rest


def shown_whole(page, program):
    lines = [line for block in blocks(page) for line in command_lines(block)]
    return list(filter(None, (arguments_of(program, line) for line in lines)))


def mentioned(page, program):
    return [words_of(span)[1:] for span in code_spans(page) if span.startswith(f"{program} ")]


@every_page
def test_commands_exist_and_have_their_flags(page):
    for arguments in shown_whole(page, "stancetree") + mentioned(page, "stancetree"):
        command, rest = chosen(arguments)
        assert not (subcommands(command) and rest and rest[0].isalpha() and rest[0].islower())
        assert flags_in(rest) <= flags_of(command), arguments


@every_page
def test_whole_command_lines_are_accepted(page):
    for arguments in shown_whole(page, "stancetree"):
        command, rest = chosen(arguments)
        if not {"--help", "--version", "N", "K"} & {*rest}:
            command.make_context(command.name, rest)


@every_page
def test_scripts_exist_and_have_their_flags(page):
    for script, *rest in shown_whole(page, "python") + mentioned(page, "python"):
        if script.endswith(".py"):
            assert flags_in(rest) <= {*FLAG.findall((ROOT / script).read_text("utf-8"))}, script


@every_page
def test_a_flag_that_stands_alone_exists(page):
    known = every_flag().union(*(FLAG.findall(script.read_text("utf-8")) for script in SCRIPTS))
    spans = [span for span in code_spans(page) if span.startswith("--")]
    assert {*FLAG.findall(" ".join(spans))} - known == set()


def test_every_flag_is_documented():
    documented = {flag for page in PAGES for flag in FLAG.findall(page.read_text("utf-8"))}
    assert sorted(every_flag() - documented) == []
