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
    "Buses are fine.": "<think>Against? No.</think>\n\nFOR",
    "Buses exist.": "**neither**",
    "Buses puzzle me.": "Not against, I think.",
}


class MockChat(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        question = json.loads(body["messages"][-1]["content"])
        seen = (self.path, self.headers["Authorization"], body["model"], question["claim"])
        self.server.requests.append(seen)
        if "temperature" in body and body["model"] == "reasoner":
            self.reply(400, {"error": {"message": "'temperature' does not support 0."}})
        elif len(self.server.requests) <= self.server.busy_for:
            self.reply(429, {"error": "Slow down."})
        elif answer := ANSWERS.get(question["passage"]):
            self.reply(200, {"choices": [{"message": {"content": answer}}]})
        else:
            self.reply(401, {"error": {"message": "The key made-up has expired."}})

    def reply(self, status, body):
        self.send_response(status)
        self.send_header("Retry-After", "0")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def server(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), MockChat) as server:
        server.requests, server.busy_for = [], 0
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
    ("text", "cause"),
    [("Buses puzzle me.", "expected FOR"), ("A bus.", r"401.*The key \[key\] has expired")],
)
def test_a_failure_is_reported_and_never_scored(text, cause):
    with pytest.raises(ModelError, match=cause):
        explain(text, scorer=SCORER)


def test_a_reasoning_model_is_asked_for_temperature_0_only_once(server, monkeypatch):
    monkeypatch.setenv("CHAT_MODEL", "reasoner")
    result = explain("Buses are fine. Buses are bad.", scorer=SCORER)
    assert ([unit.mass["pro"] for unit in result.units], len(server.requests)) == ([0.9, 0.1], 3)


def test_a_busy_server_is_asked_again_but_not_for_ever(server):
    server.busy_for = 7 + 2
    with pytest.raises(ModelError, match=r"429.*Slow down"):
        explain("Buses are good.", scorer=SCORER)
    assert explain("Buses are good.", scorer=SCORER).units[0].mass["pro"] == 0.9


def test_there_is_no_default_server(monkeypatch):
    monkeypatch.delenv("CHAT_URL")
    with pytest.raises(InputError, match="CHAT_URL"):
        explain("Buses are good.", scorer=SCORER)
