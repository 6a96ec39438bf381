"""Ray is real here, and on loopback. It is set up on import, so each run has its own process."""

import json
import os
import socket
import subprocess
import sys
from pathlib import Path

import batch_stand_ins
import pytest

from stancetree import InputError
from stancetree.batch import ray_engine
from stancetree.batch.answers import Questions
from stancetree.batch.ray_session import check_address

SCORER = ["--scorer", "batch_stand_ins:MortalScorer", "--no-prune"]
# Hosts a Ray of our own, reports what it listens on, and runs a command that joins it.
HOST = """
import contextlib, json, subprocess, sys
from stancetree.batch.ray_session import ray_session

with ray_session(None, 2):
    import psutil, ray

    address = ray.get_runtime_context().gcs_address
    joined = subprocess.run([*sys.argv[1:], "--ray-address", address])
    hosts, commands = set(), []
    for child in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.NoSuchProcess):  # the finished job's workers are leaving
            if child.status() != "zombie":  # only root may list a zombie's sockets
                hosts |= {c.laddr.ip for c in child.net_connections()}
                commands.append(child.cmdline())
print(json.dumps([joined.returncode, sorted(hosts), commands]))
"""


def run_apart(*arguments, **variables):
    tests = Path(batch_stand_ins.__file__).parent
    paths = {"PYTHONPATH": os.pathsep.join(map(str, [tests, tests.with_name("src")]))}
    command, environment = [sys.executable, *map(str, arguments)], os.environ | paths | variables
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=300)


def write_table(path, claims):
    rows = [{"claim": c, "text": f"Fares rose {n % 20} times."} for n, c in enumerate(claims)]
    path.write_text("\n".join(map(json.dumps, [*rows, {"claim": "No text"}])))
    return path


def rounded(path):
    lines = path.read_text().splitlines()
    return [json.loads(line, parse_float=lambda x: round(float(x), 3)) for line in lines]


@pytest.mark.models
def test_a_killed_worker_changes_nothing(run, tmp_path):
    claims = [f"Fares are {'fatal' if n == 10 else 'high' + '!' * n}" for n in range(40)]
    table, log = write_table(tmp_path / "t.jsonl", claims), tmp_path / "log"
    run("batch", table, "-o", tmp_path / "local.jsonl", *SCORER)
    outcome = run_apart(
        *("-m", "stancetree", "batch", table, "-o", tmp_path / "ray.jsonl", *SCORER),
        *("--engine", "ray", "--workers", 2),
        STAND_IN_LOG=str(log),
        OMP_NUM_THREADS="2",
    )
    assert outcome.stdout == ""
    assert "40 explained, 1 failed" in outcome.stderr
    assert rounded(tmp_path / "ray.jsonl") == rounded(tmp_path / "local.jsonl")
    workers = dict(map(json.loads, log.read_text().splitlines()))
    assert workers.keys() > {int(log.with_suffix(".killed").read_text())}
    assert set(workers.values()) == {"1"}


def test_our_ray_keeps_to_loopback_and_a_cluster_can_be_joined(tmp_path):
    table = write_table(tmp_path / "t.jsonl", ["Tea"] * 3)
    command = [sys.executable, batch_stand_ins.__file__, "batch", table, "-o", tmp_path / "o.jsonl"]
    outcome = run_apart("-c", HOST, *command)
    assert outcome.returncode == 0, outcome.stderr
    assert "3 explained, 1 failed" in outcome.stderr
    assert "Deprecation" not in outcome.stderr
    status, hosts, commands = json.loads(outcome.stdout)
    assert status == 1
    assert {host.removeprefix("::ffff:") for host in hosts} - {"::1"} == {"127.0.0.1"}
    assert not [part for parts in commands for part in parts if part.endswith("dashboard.py")]


def test_workers_share_a_gpu_that_they_reserve(tmp_path):
    """Ray only counts GPUs, so one can be declared where there is none."""
    table = write_table(tmp_path / "t.jsonl", ["Tea"] * 20)
    outcome = run_apart(
        *(batch_stand_ins.__file__, "batch", table, "-o", tmp_path / "o.jsonl"),
        *("--engine", "ray", "--workers", 2, "--device", "cuda"),
        RAY_OVERRIDE_RESOURCES='{"GPU": 1}',
        STAND_IN_NOTES="CUDA_VISIBLE_DEVICES",
    )
    assert "20 explained" in outcome.stderr
    assert {row["model"]["noted"] for row in rounded(tmp_path / "o.jsonl")[:20]} == {"0"}


def test_a_row_that_always_kills_its_worker_ends_the_job(tmp_path):
    table = write_table(tmp_path / "t.jsonl", ["Tea"])
    outcome = run_apart(
        *(batch_stand_ins.__file__, "batch", table, "-o", tmp_path / "o.jsonl"),
        *("--engine", "ray", "--workers", 1),
        STAND_IN_THEN="1 SIGKILL",
    )
    assert outcome.returncode == 1
    assert "died again and again" in outcome.stderr
    assert "Traceback" not in outcome.stderr


def test_rounds_are_bounded_and_lose_nothing(monkeypatch):
    monkeypatch.setattr(ray_engine, "_ROUND_BYTES", 1_000)
    questions = [Questions("a" * 100, [(n, "Tea")] * 5) for n in range(21)]
    tasks = ray_engine._tasks(questions)
    rounds = list(iter(lambda: ray_engine._next_round(tasks), []))
    assert [len(blocks) for blocks in rounds] == [3, 3, 3, 2]
    sent = [item for blocks in rounds for block in blocks for item in ray_engine._unpacked(block)]
    assert sent == json.loads(json.dumps(questions))


def test_a_dead_or_mistyped_address_is_refused_at_once():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="refused"):
            check_address(f"127.0.0.1:{unheard.getsockname()[1]}")
    with pytest.raises(InputError, match="HOST:PORT"):
        check_address("ray://127.0.0.1:10001")
