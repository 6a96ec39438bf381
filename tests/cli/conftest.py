import pytest
from verdict_stand_ins import Obedient


@pytest.fixture
def obedient(monkeypatch, tmp_path):
    """Work in `tmp_path`, with a detector that reads its answer off the article."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("stancetree.cli.options.Detector", Obedient)
    monkeypatch.setattr(Obedient, "asked", [])
    return Obedient
