"""Downloads, in a process of their own, from a mock hub on loopback."""

import hashlib
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from unittest.mock import Mock

import pytest

from stancetree import ModelError
from stancetree.runtime.hub import BaseModel, checkpoint_file

CONTENT = b"weights " * 1000
FETCH = """
import logging, sys, time
from stancetree import ModelError
from stancetree.models import catalog
from stancetree.runtime import hub
logging.basicConfig(level=logging.INFO)
time.sleep = lambda seconds: None
try:
    sys.stdout.buffer.write(hub.checkpoint_file(catalog.MINILM, "model.safetensors").read_bytes())
except ModelError as error:
    sys.exit(f"Error: {error}")
"""


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.requests += 1
        self.send_response(self.server.status)
        self.send_header("Content-Length", str(len(CONTENT)))
        self.send_header("ETag", hashlib.sha1(self.path.encode()).hexdigest())
        self.send_header("X-Repo-Commit", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41")
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(b"" if self.server.breaks_off else CONTENT)

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.requests, server.breaks_off, server.status = 0, False, 200
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def fetch(server, tmp_path):
    def run(**settings):
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("HF_")}
        endpoint = f"http://127.0.0.1:{server.server_port}"
        own = {"HF_HOME": str(tmp_path), "HF_ENDPOINT": endpoint, "NO_PROXY": "127.0.0.1"}
        return subprocess.run(
            [sys.executable, "-c", FETCH], env=inherited | own | settings, capture_output=True
        )

    return run


def test_the_first_run_says_what_it_fetches_and_the_second_asks_nothing(fetch, server):
    first = fetch()
    assert b"all-MiniLM-L6-v2 (91 MB" in first.stderr
    asked = server.requests
    assert fetch().stdout == first.stdout == CONTENT
    assert server.requests == asked


def test_an_interrupted_download_is_reported_and_then_completed(fetch, server):
    server.breaks_off = True
    assert b"Error: Could not download" in fetch().stderr.splitlines()[-1]
    server.breaks_off = False
    assert fetch().stdout == CONTENT


def test_offline_mode_is_named(fetch):
    assert b"HF_HUB_OFFLINE is set" in fetch(HF_HUB_OFFLINE="1").stderr.splitlines()[-1]


def test_a_refusal_is_not_blamed_on_the_connection(fetch, server):
    server.status = 403
    assert b"answered HTTP 403" in fetch().stderr.splitlines()[-1]


def test_a_proxy_of_an_unknown_kind_is_named(fetch, server):
    outcome = fetch(all_proxy=f"socks://127.0.0.1:{server.server_port}")
    assert b"Start its address with socks5://" in outcome.stderr.splitlines()[-1]


@pytest.mark.parametrize(
    ("error", "free", "cause"),
    [
        (RuntimeError("Background writer channel closed"), 5, "only 5 MB free.*HF_HOME"),
        (OSError(122, "Disk quota exceeded"), 999, "quota exceeded.*HF_HOME"),
        (RuntimeError("Hash mismatch"), 999, "stopped: Hash mismatch"),
    ],
)
def test_a_fault_on_this_machine_is_named(monkeypatch, error, free, cause):
    monkeypatch.setattr("huggingface_hub.hf_hub_download", Mock(side_effect=error))
    monkeypatch.setattr("shutil.disk_usage", lambda _: Mock(free=free * 10**6))
    with pytest.raises(ModelError, match=cause):
        checkpoint_file(BaseModel("made/up", "0" * 40, "MIT", 91), "config.json")
