import os
import subprocess
import sys
from pathlib import Path

import pytest
from report_stand_ins import scripted_result


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_full_disk_gets_one_line_and_status_1(unbuffered):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(
            [sys.executable, "-m", "stancetree", "--version"],
            env=os.environ | {"PYTHONUNBUFFERED": unbuffered},
            stdout=full,
            stderr=subprocess.PIPE,
            text=True,
        )
    assert done.stderr == "Error: Cannot write the output: No space left on device.\n"
    assert done.returncode == 1


def test_ctrl_c_while_the_program_loads_is_quiet():
    program = """
import runpy, sys
class CtrlC:
    def find_spec(name, *_):
        if name == "stancetree.detector":
            raise KeyboardInterrupt
sys.meta_path.insert(0, CtrlC)
runpy.run_module("stancetree", run_name="__main__")
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True)
    assert (done.returncode, done.stderr) == (130, b"")


@pytest.mark.parametrize("command", [["explain"], ["batch", "-o", "o.csv", "--claim"]])
def test_on_windows_paths_are_expanded_and_claims_are_not(run, monkeypatch, tmp_path, command):
    claims = []

    class Recorder:
        def explain(self, claim, *_, **__):
            claims.append(claim)
            return scripted_result()

    monkeypatch.setattr("stancetree.cli.windows.ON_WINDOWS", True)
    monkeypatch.setattr("stancetree.cli.options.Detector", lambda **_: Recorder())
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("STEM", "lett")
    Path("letters.csv").write_text("text\nTea.\n")
    assert run(*command, "$STEM*", "${STEM}ers.*").status == 0
    assert claims == ["$STEM*"]
