import re
import signal
import socket
import subprocess
import sys

import batch_stand_ins
import httpx2
import pytest
from report_stand_ins import ScriptedDetector
from study_server import saved_batch


def test_a_port_in_use_is_refused_before_any_model_loads(run, monkeypatch):
    monkeypatch.setattr("stancetree.cli.options.Detector", lambda: pytest.fail("loaded"))
    with socket.create_server(("127.0.0.1", 0)) as taken:
        outcome = run("serve", "--port", taken.getsockname()[1])
    assert outcome.status == 2
    assert "Choose another --host or --port" in outcome.err


@pytest.mark.parametrize(("options", "warns"), [([], False), (["--host", "0.0.0.0"], True)])
def test_only_an_address_beyond_loopback_gets_a_warning(run, monkeypatch, options, warns):
    class Unbound(socket.socket):
        def __init__(self, address, family):
            super().__init__(family)
            self.getsockname = lambda: address

    monkeypatch.setattr("socket.create_server", Unbound)
    monkeypatch.setattr("uvicorn.Server.run", lambda *_: None)
    monkeypatch.setattr("stancetree.cli.options.Detector", ScriptedDetector)
    outcome = run("serve", *options)
    assert (outcome.status, "no password" in outcome.err) == (0, warns)
    assert "Open http://127.0.0.1:8000 " in outcome.err


def test_a_batch_opens_with_no_model_and_bad_options_are_refused(run, monkeypatch, tmp_path):
    monkeypatch.setattr("stancetree.cli.options.Detector", lambda: pytest.fail("loaded"))
    monkeypatch.setattr("uvicorn.Server.run", lambda *_: None)
    batch = saved_batch(tmp_path, size=9)
    assert "Open http" in run("serve", batch, "--port", 0, "--by", "outlet").err
    for options in (["--by", "outlet"], [batch, "--by", "year"], [batch, "--labels", batch]):
        assert run("serve", *options, "--port", 0).status == 2


@pytest.mark.models
def test_the_command_serves_the_real_model_and_stops_cleanly(detector):
    pair = {"claim": "Buses should be free", "text": "The city must make its buses free."}
    command = [sys.executable, "-m", "stancetree", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as server:
        try:
            address = next(filter(None, (re.search(r"http://\S+", s) for s in server.stderr)))[0]
            response = httpx2.post(f"{address}/v1/explain", json=pair, timeout=60, trust_env=False)
        finally:
            server.send_signal(signal.SIGINT)
        assert (server.stderr.read(), server.wait()) == ("", 0)
    assert response.json() == detector.explain(pair["claim"], pair["text"]).to_dict()


def test_a_stalled_request_does_not_keep_ctrl_c_from_stopping_it():
    command = [sys.executable, batch_stand_ins.__file__, "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as server:
        try:
            port = int(re.search(r":(\d+) ", server.stderr.readline())[1])
            with socket.create_connection(("127.0.0.1", port)) as caller:
                caller.sendall(
                    b"POST /v1/explain HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n"
                    b"Content-Type: application/json\r\nExpect: 100-continue\r\n\r\n"
                )
                assert b"100 Continue" in caller.recv(99)
                server.send_signal(signal.SIGINT)
                assert caller.recv(99) == b""  # and not, at last, the answer to a slow body
            assert (server.stderr.read(), server.wait()) == ("", 0)
        finally:
            server.kill()
