"""Each page's examples, run in order with the real models, in a folder of small input files."""

import json
import os
import re
import sysconfig
from itertools import pairwise
from pathlib import Path

import pandas as pd
import pytest
from article_files import TITLE, article_docx, article_pdf
from documentation import PAGES, arguments_of, blocks, command_lines, name_of
from report_stand_ins import scripted_result

pytestmark = [pytest.mark.models, pytest.mark.usefixtures("shared_models")]

FOR, AGAINST = "Make the buses free for everyone.", "Buses should not be free."
# These wait for a caller, train, or need hardware or a model that a test may not have.
ONLY_PARSED = {"serve", "train", "--engine", "--ray-address", "--device", "--model", "--scorer"}
WRITES = {"-o", "--errors", "--save", ">"}
FILE_OR_PLACEHOLDER = re.compile(r"\S*(/\S*|\.[a-z]+)|(?!CLAIM)[A-Z]+")


@pytest.fixture(autouse=True)
def inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    monkeypatch.setattr("stancetree.readers.fetch.fetch", lambda url: pytest.fail(f"fetched {url}"))
    Path("clippings").mkdir()
    for name, text in {"article": FOR, "clippings/a": FOR, "clippings/b": AGAINST}.items():
        Path(f"{name}.txt").write_text(text)
    Path("claims.txt").write_text("Buses should be free\nTea is healthy\n")
    for name in ("article.pdf", "column.pdf"):
        Path(name).write_bytes(article_pdf())
    Path("draft.docx").write_bytes(article_docx())
    Path("results.jsonl").write_text(json.dumps(scripted_result().to_dict() | {"id": "007"}))
    table = pd.DataFrame(
        {"claim": "Buses should be free", "text": [FOR, AGAINST], "label": ["pro", "con"]}
    )
    for name in ("pairs", "letters", "labelled"):
        table.to_csv(f"{name}.csv", index=False)
    table[["text"]].to_csv("articles.csv", index=False)
    table[["text"]].to_excel("articles.xlsx", index=False)
    table.drop(columns="text").to_csv("stances.csv", index_label="Body ID")
    table[["text"]].to_csv("bodies.csv", index_label="Body ID")


def can_run(words):
    read = [word for before, word in pairwise(words) if before not in WRITES]
    has_inputs = all(Path(word).exists() for word in filter(FILE_OR_PLACEHOLDER.fullmatch, read))
    return has_inputs and arguments_of("stancetree", words) and not ONLY_PARSED & {*words}


def run_line(run, words):
    after = dict(pairwise(words))
    for flag in WRITES & {*after}:  # a page may use one name for several jobs
        Path(after[flag]).unlink(missing_ok=True)
    stdin = Path(after["<"]).read_bytes() if "<" in after else after.get("echo", "").encode()
    outcome = run(*arguments_of("stancetree", words), stdin=stdin)
    assert outcome.status == 0, f"{words}: {outcome.err}"
    if ">" in after:
        Path(after[">"]).write_text(outcome.out, "utf-8")
    return outcome.out


def has_examples(page):
    lines = [line for block in blocks(page) for line in command_lines(block)]
    has_commands = any(arguments_of("stancetree", line) for line in lines)
    return has_commands or any(block.language == "python" for block in blocks(page))


@pytest.mark.parametrize("page", [*filter(has_examples, PAGES)], ids=name_of)
def test_the_examples_run(page, run, capsys):
    names, printed = {}, ""
    for block in filter(lambda block: block.runs, blocks(page)):
        if block.language == "python":
            exec(block.code, names)
            printed += capsys.readouterr().out
        for words in command_lines(block):
            if can_run(words):
                printed += run_line(run, words)
    assert OUTCOMES.get(page.name, lambda *_: True)(names, printed)


def pandas_recipe_codes_each_article(names, _):
    results = names["results"]
    assert results[["id", "stance"]].to_numpy().tolist() == [["1", "pro"], ["2", "con"]]
    assert results["quotation"].tolist() == [FOR, AGAINST]
    return results["p_pro"][0] > 0.5 > results["p_pro"][1]


def says_against(name):
    return lambda *_: "The author is against the claim" in Path(name).read_text("utf-8")


OUTCOMES = {
    "articles.md": lambda _, printed: re.search(rf"{TITLE} \[\([12], ", printed),
    "batch.md": pandas_recipe_codes_each_article,
    "compare.md": says_against("debate.html"),
    "explain.md": says_against("report.html"),
    "parser.md": lambda _, printed: "┌─1 concession: Although the plan is costly," in printed,
    "python.md": lambda names, _: len(names["result"].evidence) == 2,
}
