import json

import pytest
from batch_stand_ins import WordCounter


@pytest.fixture
def stand_in(monkeypatch):
    monkeypatch.setattr("stancetree.cli.options.Detector", WordCounter)
    monkeypatch.setattr(WordCounter, "asked", [])
    return WordCounter


@pytest.fixture
def batch(run, stand_in, tmp_path, monkeypatch):
    """Run the command with a stand-in, as `batch(rows, "out.csv", "--brief")`, in `tmp_path`."""
    monkeypatch.chdir(tmp_path)

    def run_batch(rows, output, *options):
        (tmp_path / "in.jsonl").write_text("\n".join(map(json.dumps, rows)))
        return run("batch", "in.jsonl", "-o", output, *options)

    return run_batch
