import io
import sys
from dataclasses import dataclass

import pytest
from hypothesis import settings

from stancetree import Detector, cli

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def detector():
    return Detector()


@dataclass
class Outcome:
    status: int
    out: str
    err: str


@pytest.fixture
def run(monkeypatch, capsys):
    """Run the command in this process, as `run("explain", claim, stdin=b"...")`."""

    def run_command(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["stancetree", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as stopped:
            cli.main()
        return Outcome(stopped.value.code or 0, *capsys.readouterr())

    return run_command
