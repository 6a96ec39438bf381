import json
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import batch_stand_ins
import pytest
from batch_stand_ins import THEN

from stancetree.corpus.tables import read_table

# Four articles under five claims each, never side by side.
ROWS = [{"claim": "Tea" + "!" * n, "text": f"Article {n % 4},\nin two lines."} for n in range(20)]
OUTPUTS = ["o.jsonl", "o.csv", "o.parquet"]


def start(output, then):
    Path("in.jsonl").write_text("\n".join(map(json.dumps, ROWS)))
    command = [sys.executable, batch_stand_ins.__file__, "batch", "in.jsonl", "-o", output]
    return subprocess.Popen(command, env=os.environ | {THEN: then}, stdout=subprocess.PIPE)


@pytest.fixture
def interrupt(batch, stand_in, monkeypatch):
    """Leave a job as Ctrl-C does, with 17 of its 20 pairs done."""

    def run_until_ctrl_c(output, *options):
        stand_in.asked.clear()
        handler = signal.signal(signal.SIGINT, signal.default_int_handler)
        with monkeypatch.context() as patch:
            patch.setenv(THEN, "18 SIGINT")
            outcome = batch(ROWS, output, *options)
        signal.signal(signal.SIGINT, handler)
        assert outcome.status == 1
        assert "Stopped with 17 of 20 pairs done" in outcome.err
        stand_in.asked.clear()

    return run_until_ctrl_c


def is_whole(batch, output):
    reference = Path(output).with_stem("reference")
    batch(ROWS, reference)
    return Path(output).read_bytes() == reference.read_bytes()


def test_an_articles_claims_are_asked_together_and_written_in_order(batch, stand_in, monkeypatch):
    monkeypatch.setattr("stancetree.batch.plan._CLAIMS_AT_ONCE", 2)
    batch(ROWS, "o.jsonl")
    assert [text for _, text in stand_in.asked] == sorted(row["text"] for row in ROWS)
    written = map(json.loads, Path("o.jsonl").read_text().splitlines())
    assert [{"claim": r["claim"], "text": r["text"]} for r in written] == ROWS


@pytest.mark.parametrize("output", OUTPUTS)
def test_resuming_after_kill_9(batch, stand_in, output):
    with start(output, "18 SIGKILL") as killed:
        assert killed.wait() == -signal.SIGKILL
    outcome = batch(ROWS, output)
    assert (outcome.status, len(stand_in.asked)) == (0, 3)
    assert "Resuming: 17 of 20" in outcome.err
    assert sorted(path.name for path in Path().glob("o.*")) == [output, f"{output}.progress"]
    assert is_whole(batch, output)


def test_resuming_after_kill_9_among_threads(batch, stand_in, monkeypatch):
    """Three threads read 12 pairs ahead at most, so the 18th begins after 6 to 17 are saved."""
    monkeypatch.setenv("STAND_IN_THREADS", "3")
    with start("o.csv", "18 SIGKILL") as killed:
        assert killed.wait() == -signal.SIGKILL
    with monkeypatch.context() as patch:
        patch.setattr(stand_in, "pairs_at_once", 3)
        outcome = batch(ROWS, "o.csv")
    redone = len(stand_in.asked)
    assert (outcome.status, 3 <= redone <= 14) == (0, True)
    assert f"Resuming: {20 - redone} of 20" in outcome.err
    assert is_whole(batch, "o.csv")


@pytest.mark.parametrize("output", OUTPUTS)
def test_resuming_after_ctrl_c(batch, interrupt, stand_in, output):
    interrupt(output)
    assert (batch(ROWS, output).status, len(stand_in.asked)) == (0, 3)
    assert is_whole(batch, output)


@pytest.mark.parametrize("output", ["o.jsonl", "o.csv"])
@pytest.mark.parametrize(
    "damage", [lambda data: data[:-9], lambda data: data + b"\0\0", lambda data: b""]
)
def test_an_end_torn_by_a_crash_is_mended(batch, interrupt, stand_in, output, damage):
    interrupt(output)
    Path(output).write_bytes(damage(Path(output).read_bytes()))
    assert (batch(ROWS, output).status, len(stand_in.asked)) == (0, 3)
    assert is_whole(batch, output)


def test_an_edited_output_is_kept_and_so_is_the_work(batch, interrupt, stand_in):
    interrupt("o.csv")
    edited = Path("o.csv").read_bytes().replace(b",con,", b",pro,", 1)
    Path("o.csv").write_bytes(edited)
    assert "was changed" in batch(ROWS, "o.csv").err
    assert Path("o.csv").rename("edited.csv").read_bytes() == edited
    assert (batch(ROWS, "o.csv").status, len(stand_in.asked)) == (0, 3)
    assert is_whole(batch, "o.csv")


@pytest.mark.parametrize("output", ["o.csv", "o.parquet"])
def test_other_input_or_settings_are_refused(batch, interrupt, stand_in, output):
    interrupt(output)
    for rows, options, cause in [
        (ROWS[:-1], [], "another table"),
        ([ROWS[0] | {"year": 1}, *ROWS[1:]], [], "another table"),
        (ROWS, ["--sentences", 2, "--brief"], "(--sentences, --brief)"),
        (ROWS, ["--method", "xsd"], "(--method)"),
        (ROWS, ["--sample", 3], "(--sample)"),
    ]:
        outcome = batch(rows, output, *options)
        assert (outcome.status, cause in outcome.err) == (2, True)
    assert (batch(ROWS, output, "--method", "default").status, len(stand_in.asked)) == (0, 3)


def test_other_weights_are_refused(batch, interrupt, stand_in, monkeypatch):
    interrupt("o.jsonl", "--overwrite")
    monkeypatch.setattr(stand_in, "revision", "2")
    assert "another model" in batch(ROWS, "o.jsonl", "--overwrite").err
    assert '"revision": "2"' not in Path("o.jsonl").read_text()
    assert batch(ROWS, "o.jsonl", "--overwrite").status == 0
    assert is_whole(batch, "o.jsonl")


@pytest.mark.parametrize("output", OUTPUTS)
@pytest.mark.parametrize("options", [[], ["--overwrite"]])
def test_another_model_may_do_the_rest(batch, interrupt, stand_in, monkeypatch, output, options):
    interrupt(output, *options)
    monkeypatch.setattr(stand_in, "revision", "2")
    refused = batch(ROWS, output, *options)
    assert (refused.status, "17 saved" in refused.err) == (2, True)
    assert "--keep-answers" in refused.err
    stand_in.asked.clear()
    assert (batch(ROWS, output, *options, "--keep-answers").status, len(stand_in.asked)) == (0, 3)
    rows = [str(row.others) for row in read_table(Path(output), ["id"])]
    assert (len(rows), sum("another model" in row for row in rows)) == (20, 3)
    assert "already finished" in batch(ROWS, output).err


@pytest.mark.parametrize("output", OUTPUTS)
def test_a_finished_job_does_not_pass_for_other_weights(batch, stand_in, monkeypatch, output):
    batch(ROWS, output)
    finished = Path(output).read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(stand_in, "revision", "2")
        outcome = batch(ROWS, output)
    assert (outcome.status, "another model" in outcome.err) == (2, True)
    assert Path(output).read_bytes() == finished
    assert "already finished" in batch(ROWS, output).err


def swap_for_a_copy(path):
    Path(shutil.copy(path, "copy")).replace(path)


@pytest.fixture
def midway(stand_in, monkeypatch):
    def arrange(meddle):
        monkeypatch.setattr(stand_in, "_interrupt", lambda own: len(own.asked) == 18 and meddle())

    return arrange


@pytest.mark.parametrize(
    ("output", "written", "meddle"),
    [
        ("o.parquet", "o.parquet.progress-draft", swap_for_a_copy),
        ("o.jsonl", "o.jsonl", swap_for_a_copy),
        ("o.csv", "o.csv", swap_for_a_copy),
        ("o.csv", "o.csv", Path.unlink),
    ],
)
def test_an_output_that_is_replaced_midway_ends_whole(batch, midway, output, written, meddle):
    midway(lambda: meddle(Path(written)))
    assert "20 explained" in batch(ROWS, output).err
    assert is_whole(batch, output)


def test_an_output_that_is_edited_midway_loses_no_answers(batch, midway, stand_in):
    midway(lambda: Path("o.csv").write_text("my notes\n"))
    assert "was changed" in batch(ROWS, "o.csv").err
    assert Path("o.csv").rename("notes").read_bytes().startswith(b"my notes")
    assert (batch(ROWS, "o.csv").status, len(stand_in.asked)) == (0, 20)
    assert is_whole(batch, "o.csv")


@pytest.mark.parametrize(("first", "redone"), [(["--overwrite"], 3), ([], 20)])
def test_overwrite_starts_again_unless_it_is_the_same_command(
    batch, interrupt, stand_in, first, redone
):
    interrupt("o.csv", *first)
    assert (batch(ROWS, "o.csv", "--overwrite").status, len(stand_in.asked)) == (0, redone)
    assert is_whole(batch, "o.csv")


def test_deleting_the_output_gives_up_its_job(batch, interrupt):
    interrupt("o.csv")
    Path("o.csv").unlink()
    assert batch(ROWS[:1], "o.csv").status == 0


@pytest.mark.parametrize("output", OUTPUTS)
def test_a_finished_job_is_left_alone(batch, stand_in, output):
    batch(ROWS, output)
    again = batch(ROWS, output)
    assert (again.status, len(stand_in.asked)) == (0, 20 + 1)  # a trifle tells the model
    assert "already finished: 20 explained" in again.err
    assert batch(ROWS[:1], output).status == 2
    Path(output).write_text("my notes")
    assert "changed after" in batch(ROWS, output).err
    assert Path(output).read_text() == "my notes"
    assert batch(ROWS, output, "--overwrite").status == 0
    assert is_whole(batch, output)


def test_two_runs_cannot_share_an_output(batch):
    with start("o.csv", "18 go") as first:
        try:
            assert first.stdout.readline() == b"waiting\n"
            second = batch(ROWS, "o.csv", "--overwrite")
        finally:
            Path("go").touch()
    assert (first.returncode, second.status) == (0, 2)
    assert "Another run is writing o.csv" in second.err
    assert is_whole(batch, "o.csv")


def test_a_progress_file_that_is_not_ours_is_left_alone(batch):
    Path("a.csv.progress").write_text("my own notes\n" * 20)
    batch(ROWS, "b.csv")
    with closing(sqlite3.connect("b.csv.progress")) as later_version:
        later_version.execute("PRAGMA user_version = 2")
    for output in ("a.csv", "b.csv"):
        before = Path(f"{output}.progress").read_bytes()
        assert "not a progress file" in batch(ROWS, output).err
        assert Path(f"{output}.progress").read_bytes() == before


def test_a_full_disk_loses_no_answers(batch, stand_in, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        outcome = batch(ROWS, "o.parquet")
    assert (outcome.status, "No space left" in outcome.err) == (1, True)
    assert (batch(ROWS, "o.parquet").status, len(stand_in.asked)) == (0, 20)


def test_a_fault_on_one_row_does_not_stop_the_rest(batch, stand_in, monkeypatch):
    monkeypatch.setattr(stand_in, "_interrupt", lambda self: 1 / (len(self.asked) - 1))
    assert "19 explained, 1 failed" in batch(ROWS, "o.csv").err
    assert "internal_error,ZeroDivisionError" in Path("o.csv").read_text()


def test_the_first_failure_is_named_even_when_the_job_was_already_finished(batch):
    rows = [ROWS[0], {"id": "B9", "claim": "Tea", "text": " "}, {"claim": "Tea"}]
    for outcome in (batch(rows, "o.csv"), batch(rows, "o.csv")):
        assert "first to fail was id B9: The article is empty." in outcome.err
        assert "Every failed row is in o.csv" in outcome.err


def test_a_changed_claim_is_named_by_both_its_flags(batch):
    batch(ROWS, "o.csv", "--claim", "Tea")
    assert "(--claim or --claims)" in batch(ROWS, "o.csv", "--claim", "Soup").err
