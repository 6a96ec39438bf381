import json
from pathlib import Path

import pytest

SAVED = Path(__file__).parents[1] / "released/0.1.0/result-default.json"


@pytest.mark.parametrize(
    ("name", "output_format"),
    [("a.html", "html"), ("a.MD", "markdown"), ("a.txt", "text"), ("a.other", "html")],
)
def test_the_file_holds_what_would_be_printed_in_the_format_that_it_names(
    run, tmp_path, name, output_format
):
    outcome = run("report", SAVED, "-o", tmp_path / name)
    assert (outcome.status, outcome.out) == (0, "")
    printed = run("report", SAVED, "--format", output_format, "-o", "-").out
    assert (tmp_path / name).read_bytes() == printed.encode()


def test_a_format_that_is_given_beats_the_ending(run, obedient):
    run("explain", "Cafés", "--text", "pro 0.9", "--format", "json", "-o", "a.txt")
    assert json.loads(Path("a.txt").read_bytes())["claim"] == "Cafés"


@pytest.mark.parametrize("command", [["explain", "C"], ["compare", "C"], ["parse"], ["report"]])
@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["-o", "mine.txt"], "--overwrite"),
        (["-o", "a.txt", "--overwrite"], "is the input"),
        (["-o", "nowhere/a.txt"], "existing folder"),
    ],
)
def test_no_file_is_lost(run, obedient, command, options, cause):
    for name in ("a.txt", "mine.txt"):
        Path(name).write_text("pro")
    outcome = run(*command, "a.txt", *options)
    assert outcome.status == 2
    assert cause in outcome.err
    assert {path.read_text() for path in Path().iterdir()} == {"pro"}


def test_overwrite_replaces_a_file_only_once_there_is_an_answer(run, tmp_path):
    (output := tmp_path / "a.html").write_text("mine")
    assert run("report", tmp_path / "missing.json", "-o", output, "--overwrite").status == 2
    assert output.read_text() == "mine"
    assert run("report", SAVED, "-o", output, "--overwrite").status == 0
    assert "<html" in output.read_text("utf-8")
