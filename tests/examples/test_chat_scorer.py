import json
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread

import pytest
from xsd_stand_ins import CLAIM, explain

from stancetree import InputError, ModelError

SCORER = "examples.chat_scorer:ChatScorer"
ANSWERS = {
    "Buses are good.": "FOR",
    "Buses are bad.": " Against.",
    "Buses exist.": "**neither**",
    "Buses puzzle me.": "Not against, I think.",
}


class MockChat(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        question = json.loads(body["messages"][-1]["content"])
        seen = (self.path, self.headers["Authorization"], body["model"], question["claim"])
        self.server.requests.append(seen)
        answer = ANSWERS.get(question["passage"])
        self.send_response(200 if answer else 503)
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [{"message": {"content": answer}}]}).encode())

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def server(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), MockChat) as server:
        server.requests = []
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.chdir(Path(__file__).parents[2])
        monkeypatch.setattr(sys, "path", list(sys.path))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("CHAT_URL", f"http://127.0.0.1:{server.server_port}/v1/")
        monkeypatch.setenv("CHAT_MODEL", "mock")
        monkeypatch.setenv("CHAT_API_KEY", "made-up")
        yield server
        server.shutdown()


def test_the_servers_answers_become_masses(server):
    result = explain("Buses are good. Buses are bad. Buses exist. Cats purr.", scorer=SCORER)
    assert [unit.mass["pro"] for unit in result.units] == [0.9, 0.1, 0.5, 0]
    assert server.requests == [("/v1/chat/completions", "Bearer made-up", "mock", CLAIM)] * 3
    assert "made-up" not in json.dumps(result.to_dict())


@pytest.mark.parametrize(
    ("text", "cause"), [("Buses puzzle me.", "expected FOR"), ("A bus.", "503")]
)
def test_a_failure_is_reported_and_never_scored(text, cause):
    with pytest.raises(ModelError, match=cause):
        explain(text, scorer=SCORER)


def test_there_is_no_default_server(monkeypatch):
    monkeypatch.delenv("CHAT_URL")
    with pytest.raises(InputError, match="CHAT_URL"):
        explain("Buses are good.", scorer=SCORER)
