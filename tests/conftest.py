import io
import sys
from dataclasses import dataclass

import pytest
from hypothesis import settings
from report_stand_ins import embed_words

from stancetree import Detector, cli
from stancetree.detector import _load

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def detector():
    return Detector()


@pytest.fixture
def shared_models(detector, monkeypatch):
    """Give a plain `Detector()` the models that the session has already loaded."""

    def load(*asked):
        is_plain = asked in (("default", None, {}), ("default", None, {"tree": False}))
        return detector._method if is_plain else _load(*asked)

    monkeypatch.setattr("stancetree.detector._load", load)


@pytest.fixture
def word_embedder(monkeypatch):
    monkeypatch.setattr("stancetree.compare.run.load_embedder", lambda: embed_words)


@dataclass
class Outcome:
    status: int
    out: str
    err: str


@pytest.fixture
def run(request, monkeypatch, capsys):
    """Run the command in this process, as `run("explain", claim, stdin=b"...")`."""
    if request.node.get_closest_marker("models"):
        request.getfixturevalue("shared_models")

    def run_command(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["stancetree", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as stopped:
            cli.main()
        return Outcome(stopped.value.code or 0, *capsys.readouterr())

    return run_command
