import json
import subprocess
import sys

import pytest

CLAIM = "City buses should be free"
ARTICLE = "Fares keep poor people at home. The city must make its buses free."


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["  ", "--text", ARTICLE], "claim is empty"),
        ([CLAIM, "--text", ""], "article is empty"),
        ([CLAIM, "--text", "?!"], "no words"),
        ([CLAIM], "article is empty"),
        ([CLAIM, "missing\x1b[2J.txt"], "No such file"),
        ([CLAIM, "."], "Is a directory"),
        (["x" * 1001, "--text", ARTICLE], "limit of 1,000"),
        ([CLAIM, "--text", "x" * 2_000_001], "limit of 2,000,000"),
        ([CLAIM, "--text", ARTICLE, "--tree", "--format", "markdown"], "no tree"),
        ([CLAIM, "a.txt", "--text", ARTICLE], "one article only"),
        ([CLAIM, "--text", ARTICLE, "--model", "nowhere"], "not a model folder"),
        (
            [CLAIM, "--text", ARTICLE, "--method", "default", "--scorer", "a:b"],
            "no option 'scorer'",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_gets_one_line_and_status_2(run, arguments, cause):
    outcome = run("explain", *arguments)
    assert (outcome.status, outcome.out) == (2, "")
    [line] = outcome.err.splitlines()
    assert cause in line
    assert "\x1b" not in line


@pytest.mark.models
def test_a_file_standard_input_and_text_agree(run, tmp_path, detector):
    (tmp_path / "a.txt").write_text(ARTICLE, encoding="utf-16")
    expected = detector.explain(CLAIM, ARTICLE, sentences=1).to_dict()
    assert (expected["stance"], len(expected["evidence"])) == ("pro", 1)
    for source in ([tmp_path / "a.txt"], [], ["--text", ARTICLE]):
        options = ["--format", "json", "--sentences", 1]
        outcome = run("explain", CLAIM, *source, *options, stdin=ARTICLE.encode())
        assert json.loads(outcome.out) | {"source": expected["source"]} == expected


@pytest.mark.models
def test_other_languages_get_a_warning(run):
    outcome = run("explain", CLAIM, "--text", "Les bus ne sont pas gratuits et la ville est fière.")
    assert outcome.status == 0
    assert "does not look like English" in outcome.err


@pytest.mark.models
def test_the_installed_command_runs_without_importing_torch():
    command = [sys.executable, "-X", "importtime", "-m", "stancetree", "explain", CLAIM]
    done = subprocess.run([*command, "--example", "--tree"], capture_output=True, encoding="utf-8")
    assert "Stance: CON" in done.stdout
    assert "1.1 " in done.stdout
    imported = {line.rsplit("|", 1)[-1].strip() for line in done.stderr.splitlines()}
    assert "onnxruntime" in imported
    assert not imported & {"torch", "transformers", "sklearn"}
