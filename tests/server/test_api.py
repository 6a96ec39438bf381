import json
import threading
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor, as_completed
from http.client import HTTPConnection
from importlib.metadata import version

import httpx2
import pytest
from live_server import serving
from report_stand_ins import ARTICLE, CLAIM, PairedDetector, ScriptedDetector

from stancetree.server.guard import Hosts, Limits

PAIR = {"claim": CLAIM, "text": ARTICLE}
JSON = {"Content-Type": "application/json"}


class HeldDetector(ScriptedDetector):
    """Answers only once it is released."""

    def __init__(self):
        super().__init__()
        self.started, self.released, self.asked = threading.Event(), threading.Event(), []

    def explain(self, claim, article, **options):
        self.asked.append(claim)
        self.started.set()
        assert self.released.wait(30)
        return super().explain(claim, article, **options)


def client_of(address):
    return httpx2.Client(base_url=address, trust_env=False, timeout=30)


def post_by_hand(address, length, body=b""):
    connection = HTTPConnection(address.removeprefix("http://"), timeout=30)
    connection.request("POST", "/v1/explain", body, {**JSON, "Content-Length": str(length)})
    return connection


def failure(response):
    return response.status_code, response.json()["error"]["code"]


@pytest.fixture(scope="module")
def client():
    with serving(ScriptedDetector()) as address, client_of(address) as client:
        yield client


@pytest.mark.parametrize("text", [ARTICLE, "Half \ud83d a tram is bad."])
def test_explain_returns_the_detectors_result(client, text):
    body = json.dumps({"claim": CLAIM, "text": text, "sentences": 1})
    response = client.post("/v1/explain", content=body, headers=JSON)
    assert response.json() == ScriptedDetector().explain(CLAIM, text, sentences=1).to_dict()
    assert "default-src 'none'" in response.headers["Content-Security-Policy"]
    assert response.headers["Cache-Control"] == "no-store"


@pytest.mark.usefixtures("word_embedder")
def test_compare_takes_texts_and_files_and_outlives_a_bad_one(client):
    articles = [
        {"text": "Trams are good."},
        {"name": "letter.txt", "data": b64encode(ARTICLE.encode()).decode()},
        {"name": "torn.pdf", "data": "not base64!"},
    ]
    found = client.post("/v1/compare", json={"claim": CLAIM, "articles": articles}).json()
    assert [entry["name"] for entry in found["articles"]] == ["Text 1", "letter.txt", "torn.pdf"]
    assert [found["counts"][name] for name in ("pro", "con", "failed")] == [1, 1, 1]


@pytest.mark.usefixtures("word_embedder")
def test_no_path_is_opened_and_no_url_fetched_for_a_caller(client, tmp_path):
    (private := tmp_path / "private.txt").write_text("A secret tram.")
    for place in (str(private), f"{client.base_url}/docs"):
        assert client.post("/v1/explain", json={**PAIR, "text": place}).json()["text"] == place
        upload = {"name": place, "data": b64encode(place.encode()).decode()}
        found = client.post("/v1/compare", json={"claim": CLAIM, "articles": [upload]}).json()
        assert found["articles"][0]["result"]["text"] == place


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("/v1/explain", {"claim": CLAIM}, 422, 'The field "text" is missing.'),
        ("/v1/explain", {**PAIR, "url": "a"}, 422, '"url" is not one that'),
        ("/v1/explain", {**PAIR, "text": 7}, 422, '"text" must be text'),
        ("/v1/explain", {**PAIR, "sentences": 0}, 422, '"sentences" must be at least 1'),
        ("/v1/explain", {**PAIR, "claim": " "}, 422, "claim is empty"),
        ("/v1/explain", {**PAIR, "text": "x" * 2_000_001}, 413, "limit of 2,000,000"),
        ("/v1/explain", [], 422, "The body must be a JSON object"),
        ("/v1/explain", b'{"claim": ', 400, "not JSON"),
        ("/v1/explain", b'"\xff"', 400, "parsing the body"),
        ("/v1/compare", {"claim": CLAIM, "articles": []}, 422, '"articles" is empty'),
        ("/v1/compare", {"claim": CLAIM, "articles": [{}]}, 422, 'Item 1 of "articles" needs'),
        ("/v1/compare", {"claim": CLAIM, "articles": [{"text": ""}]}, 422, "article is empty"),
        ("/v2/explain", PAIR, 404, "/docs"),
        ("/health", PAIR, 405, "POST /health"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_errors_are_json_that_names_the_cause(client, path, body, status, cause):
    content = body if isinstance(body, bytes) else json.dumps(body)
    response = client.post(path, content=content, headers=JSON)
    assert response.status_code == status
    assert cause in response.json()["error"]["message"]


def test_a_crash_is_json_too_and_frees_its_place(monkeypatch):
    monkeypatch.setattr(ScriptedDetector, "explain", lambda *_, **__: 1 / 0)
    with serving(ScriptedDetector(), limits=Limits(admitted=1)) as address:
        for _ in range(2):
            with client_of(address) as client:
                assert failure(client.post("/v1/explain", json=PAIR)) == (500, "internal_error")


def test_what_another_site_could_send_is_refused(client):
    assert failure(client.get("/", headers={"Host": "rebound.example"})) == (400, "bad_host")
    as_a_form = client.post("/v1/explain", content=json.dumps(PAIR))
    assert failure(as_a_form) == (415, "not_json")


@pytest.mark.parametrize(
    ("header", "by_default", "when_open"),
    [
        ("LocalHost:8000", True, True),
        ("127.0.0.1", True, True),
        ("[::1]:80", True, True),
        ("192.0.2.7:8000", False, True),
        ("desk.example", False, True),
        ("localhost.rebound.example", False, False),
        ("127.0.0.1.rebound.example", False, False),
        ("rebound.example@localhost", False, False),
        ("", False, False),
    ],
)
def test_which_hosts_are_allowed(header, by_default, when_open):
    assert Hosts().allow(header) == by_default
    assert Hosts(frozenset({"desk.example"}), any_address=True).allow(header) == when_open


def test_an_oversized_body_is_refused_before_any_of_it_is_sent(client):
    response = post_by_hand(str(client.base_url), 25_000_001).getresponse()
    assert (response.status, json.load(response)["error"]["code"]) == (413, "body_too_large")


def test_a_body_with_no_length_is_cut_off_and_a_stalled_one_times_out():
    with serving(ScriptedDetector(), limits=Limits(text_body=100, seconds_to_send=1)) as address:
        with client_of(address) as client:
            chunked = client.post("/v1/explain", content=iter([b" " * 60] * 2), headers=JSON)
        assert failure(chunked) == (413, "body_too_large")
        assert post_by_hand(address, 50).getresponse().status == 408


def test_overload_is_shed_while_health_answers_and_the_admitted_are_served():
    detector = HeldDetector()
    with (
        serving(detector, limits=Limits(admitted=2)) as address,
        client_of(address) as client,
        ThreadPoolExecutor(5) as clients,
    ):
        sent = [clients.submit(client.post, "/v1/explain", json=PAIR) for _ in range(5)]
        answers = (future.result() for future in as_completed(sent))
        shed = [next(answers) for _ in range(3)]
        health = client.get("/health").json()
        detector.released.set()
        assert [answer.json()["stance"] for answer in answers] == ["con", "con"]
    assert {(*failure(answer), answer.headers["Retry-After"]) for answer in shed} == {
        (503, "busy", "1")
    }
    assert health == {"status": "ok", "version": version("stancetree")}


def test_a_request_whose_caller_left_gives_up_its_place_and_is_never_run():
    detector = HeldDetector()
    with serving(detector, limits=Limits(admitted=2)) as address, client_of(address) as client:

        def wait_for(status):
            empty = {"claim": "", "text": ""}
            assert any(
                client.post("/v1/explain", json=empty).status_code == status for _ in range(5000)
            )

        first, second = (json.dumps({**PAIR, "claim": claim}) for claim in ("first", "second"))
        running = post_by_hand(address, len(first), first)
        assert detector.started.wait(30)
        waiting = post_by_hand(address, len(second), second)
        wait_for(503)
        waiting.close()
        wait_for(422)
        detector.released.set()
        assert running.getresponse().status == 200
    assert detector.asked == ["first"]


def test_openapi_describes_the_stable_routes_and_the_real_fields(client):
    api = client.get("/openapi.json").json()
    assert set(api["paths"]) == {"/v1/explain", "/v1/compare", "/health"}
    described = api["components"]["schemas"]["Explained"]["properties"]
    assert described.keys() == client.post("/v1/explain", json=PAIR).json().keys()


def test_requests_are_answered_side_by_side():
    bodies = [{"claim": CLAIM, "text": f"Together, trams are {word}."} for word in ("good", "bad")]
    with (
        serving(PairedDetector()) as address,
        client_of(address) as client,
        ThreadPoolExecutor(2) as clients,
    ):
        answers = clients.map(lambda body: client.post("/v1/explain", json=body).json(), bodies)
        assert [answer["stance"] for answer in answers] == ["pro", "con"]
