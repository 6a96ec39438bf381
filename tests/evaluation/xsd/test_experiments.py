import gzip
import json

import pytest
from xsd_stand_ins import CLAIM, WordScorer, embed, parse

from stancetree import InputError
from stancetree.cli.evaluate_xsd import evaluate_xsd
from stancetree.evaluation.examples import Example
from stancetree.evaluation.xsd.cache import open_cache
from stancetree.evaluation.xsd.corpora import LONGEST_IAC_TEXT, Corpus, read_corpora
from stancetree.evaluation.xsd.report import build_report, render_markdown
from stancetree.evaluation.xsd.trials import run_trial
from stancetree.methods.xsd.forest import ForestReader
from stancetree.models.scorers.loading import load_scorer

# Each article has an aside that misleads the model, unless it is pruned.
SIDED = [
    *(Example(CLAIM, f"Bus {n} is good. Cats are awful.", "pro") for n in range(6)),
    *(
        Example(CLAIM, f"Bus {n} is awful. Cats are good. So good. Too good. All good.", "con")
        for n in range(6)
    ),
]
OTHERS = [Example(CLAIM, "Cats purr.", "unrelated"), Example(CLAIM, "A bus is bad.", "neutral")]


def report_for(scorer, path):
    corpus, reader = Corpus("toy|1", 0.2, SIDED, OTHERS), ForestReader(parse, embed)
    loaded = load_scorer(scorer)
    with open_cache(loaded, path) as cache:
        trials = [run_trial(example, 0.2, reader, cache) for example in SIDED + OTHERS]
    return build_report([corpus], [trials], {"scorer": loaded.identity})


def test_the_figures_are_those_worked_out_by_hand(tmp_path):
    report = report_for(WordScorer(), tmp_path / "scores")
    figures = {row["name"]: row["figures"][0] for row in report["experiments"]}
    assert figures["Bare model, macro-F1"]["value"] == pytest.approx(1 / 3)
    assert figures["Model and tree, macro-F1"]["value"] == 1
    assert figures["Pruning on − off"] == {"value": 1, "low": 1, "high": 1}
    assert figures["Markers on − off, EDUs"] == {"value": 0, "low": 0, "high": 0}
    assert figures["Sentences removed at 0.2"]["value"] == pytest.approx((0.5 + 0.8) / 2)
    assert figures["Three classes at θ 0.5"]["value"] == pytest.approx((1 + 12 / 13 + 2 / 3) / 3)
    assert figures["Three classes at θ 0.9"]["value"] == pytest.approx((0 + 1 + 0.4) / 3)
    assert figures["Explanation is the first 3"]["value"] == 0
    assert figures["Explanation is the first 5"] is None

    table = render_markdown(report).splitlines()[2:]
    assert {line.count("|") - line.count(r"\|") for line in table} == {5}
    assert "| Pruning on − off | +1.00 (+1.00, +1.00) |" in "\n".join(table)


def test_a_unit_is_scored_once_for_each_revision(tmp_path):
    first, again, revised = WordScorer(), WordScorer(), WordScorer()
    revised.revision = "2"
    for scorer in (first, again, revised):
        report_for(scorer, tmp_path / "scores")
    assert len(first.asked) == len(set(first.asked)) > 0
    assert (again.asked, revised.asked) == ([], first.asked)
    assert b"Cats" not in (tmp_path / "scores").read_bytes()


def test_a_scorer_with_no_revision_is_not_remembered(tmp_path):
    scorer = WordScorer()
    scorer.revision = None
    report_for(scorer, tmp_path / "scores")
    assert not (tmp_path / "scores").exists()


def test_a_file_that_is_not_a_cache_is_left_alone(tmp_path):
    (notes := tmp_path / "notes.txt").write_text("Buy milk. " * 50)
    with pytest.raises(InputError, match="--cache"):
        report_for(WordScorer(), notes)
    assert notes.read_text() == "Buy milk. " * 50


def test_iac_is_read_from_its_test_split_and_cut_at_a_sentence(tmp_path):
    row = {"topic": "existence of god", "split": "test", "label_ukp": "anti"}
    rows = [
        {**row, "text": "I see no sign of one. " * 200},
        {**row, "text": " "},
        {**row, "split": "train", "topic": "evolution", "text": "Finches."},
    ]
    (tmp_path / "iac1").mkdir()
    path = tmp_path / "iac1" / "iac1.jsonl.gz"
    path.write_bytes(gzip.compress("\r\n".join(map(json.dumps, rows)).encode("utf-8-sig")))
    [corpus] = read_corpora(tmp_path, 50, seed=0)
    [example] = corpus.sided
    assert (corpus.prune_threshold, example.claim, example.label) == (0.4, "God exists.", "con")
    assert LONGEST_IAC_TEXT - 50 < len(example.text) <= LONGEST_IAC_TEXT
    assert example.text.endswith("one.")

    path.write_bytes(path.read_bytes()[:40])
    with pytest.raises(InputError, match="gzipped JSON Lines"):
        read_corpora(tmp_path, 50, seed=0)


def test_a_folder_with_no_corpus_says_what_was_expected(tmp_path):
    with pytest.raises(InputError, match=r"rfd/test\.jsonl"):
        read_corpora(tmp_path, 50, seed=0)


@pytest.mark.models
def test_the_command_takes_a_table_of_ones_own(tmp_path, capsys):
    table = tmp_path / "mine.csv"
    table.write_text(f"claim,text,label\n{CLAIM},Buses are good.,pro\n{CLAIM},Buses are bad.,con\n")
    evaluate_xsd(table, cache=tmp_path / "scores", scorer="xsd_stand_ins:WordScorer")
    printed = capsys.readouterr().out
    assert "|  | mine | Mean | Paper |" in printed
    assert "| Model and tree, macro-F1 | 1.00 " in printed
