import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest
from article_files import TEXT, article_html
from report_stand_ins import CLAIM, ScriptedDetector


@pytest.fixture
def site(tmp_path, monkeypatch):
    """A site on loopback. `answers` queues a path's refusals, and the clock moves only in sleep."""
    site = SimpleNamespace(now=0.0, asked=[], answers={}, robots="")

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            site.asked.append((self.path, site.now))
            status, wait = (site.answers.get(self.path) or [(200, None)]).pop(0)
            self.send_response_only(status)
            if wait:
                self.send_header("Retry-After", wait)
            self.end_headers()
            self.wfile.write((site.robots if "robots" in self.path else article_html()).encode())

    def sleep(seconds):
        site.now += seconds

    clock = SimpleNamespace(time=lambda: site.now, sleep=sleep)
    monkeypatch.setattr("stancetree.corpus.crawler.time", clock)
    monkeypatch.setattr("stancetree.cli.options.Detector", ScriptedDetector)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.chdir(tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        site.url = f"http://127.0.0.1:{server.server_port}"
        rows = [f"{name},Gazette,{site.url}/{name}" for name in "ab"]
        Path("t.csv").write_text("\n".join(["id,media_name,url", *rows]))
        yield site
        server.shutdown()


def batch(run, *options):
    return run("batch", "t.csv", "--claim", CLAIM, "-o", "o.jsonl", *options)


def records():
    return [json.loads(line) for line in Path("o.jsonl").read_text().splitlines()]


def errors():
    return [record.get("error", {}).get("code") for record in records()]


def test_nothing_is_fetched_unless_asked(run, site):
    outcome = batch(run)
    assert (outcome.status, "--fetch" in outcome.err, site.asked) == (2, True, [])


def test_pages_are_fetched_a_second_apart_and_only_once(run, site):
    assert batch(run, "--fetch").status == 0
    assert records()[0]["text"] == TEXT
    assert records()[0]["input"] == {"media_name": "Gazette", "url": f"{site.url}/a"}
    assert "already finished" in batch(run, "--fetch").err
    assert site.asked == [("/robots.txt", 0), ("/a", 0), ("/b", 1)]


def test_a_stopped_run_fetches_only_the_rest(run, site, monkeypatch):
    def interrupt(seconds):
        if seconds:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr("stancetree.corpus.crawler.time.sleep", interrupt)
        assert batch(run, "--fetch").status
    assert batch(run, "--fetch").status == 0
    assert [path for path, _ in site.asked if "robots" not in path] == ["/a", "/b"]


def test_a_busy_site_is_waited_for(run, site):
    site.answers = {"/a": [(429, "30"), (429, None)], "/b": [(503, "7")]}
    assert batch(run, "--fetch").status == 0
    assert site.asked[1:] == [("/a", 0), ("/a", 30), ("/a", 50), ("/b", 51), ("/b", 58)]


def test_a_long_wait_is_obeyed_across_runs_and_then_its_rows_are_tried_again(run, site):
    site.answers = {"/a": [(429, "3600")]}
    assert "for 60 minutes" in batch(run, "--fetch").err
    batch(run, "--fetch", "--overwrite")
    assert (errors(), len(site.asked)) == (["http_error"] * 2, 2)
    site.now += 3600
    assert batch(run, "--fetch", "--overwrite").status == 0


def test_robots_txt_is_obeyed(run, site):
    site.robots = "User-agent: *\nDisallow: /a"
    batch(run, "--fetch")
    assert (errors(), [path for path, _ in site.asked]) == (
        ["disallowed", None],
        ["/robots.txt", "/b"],
    )


def test_a_row_keeps_its_text_and_a_bad_address_fails_alone(run, site):
    site.answers = {"/gone": [(404, None)]}
    rows = [f"Trams are good.,{site.url}/a", ",t.csv", f",{site.url}/gone", f",{site.url}/b"]
    Path("t.csv").write_text("\n".join(["text,URL", *rows]))
    batch(run, "--fetch")
    assert errors() == [None, "bad_url", "http_error", None]
    assert records()[0]["text"] == "Trams are good."


def test_a_pilot_fetches_only_its_sample(run, site):
    assert "whole job of 2 pairs" in batch(run, "--fetch", "--sample", 1).err
    assert [path for path, _ in site.asked[1:]] == [f"/{records()[0]['id']}"]
