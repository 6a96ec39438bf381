import json
import re
import shlex
from contextlib import closing, contextmanager

import httpx2
import pytest
from lxml import html
from report_stand_ins import HOSTILE
from study_server import records, saved_batch, serving_study

from stancetree.batch.outputs import FlatLayout
from stancetree.batch.parquet_output import ParquetOutput


@contextmanager
def opened(path):
    with (
        serving_study(path) as address,
        httpx2.Client(base_url=address, trust_env=False, timeout=120) as client,
    ):
        yield client


@pytest.fixture
def batch(tmp_path):
    return saved_batch(tmp_path)


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with opened(saved_batch(tmp_path_factory.mktemp("study"))) as client:
        yield client


def page(client, path, **query):
    response = client.get(path, params=query)
    assert response.status_code == 200
    return html.fromstring(response.text)


def listed(client, **query):
    return page(client, "/rows", **query).xpath("//th[@scope='row']/span/text()")


def label_next(client, coder, label):
    [item] = page(client, "/code", coder=coder).xpath("//main/@data-item")
    body = {"coder": coder, "item": item, "label": label}
    assert client.post("/labels", json=body).json() == {"saved": True}
    return item


@pytest.mark.parametrize(
    ("query", "first", "count"),
    [
        ({}, ["r0", "r2"], 50),
        ({"page": 2}, ["r51"], 9),
        ({"stance": "con", "column": "outlet", "value": "herald"}, ["r7", "r13"], 9),
        ({"search": 'TRAM57 "is  good"'}, ["r57"], 1),
        ({"search": '"good is"'}, [], 0),
        ({"sort": "id", "descending": True}, ["r59", "r58"], 50),
        ({"sort": "date"}, ["r0", "r28", "r56", "r4"], 50),
    ],
)
def test_rows_are_filtered_searched_sorted_and_paged(client, query, first, count):
    found = listed(client, **query)
    assert (found[: len(first)], len(found)) == (first, count)


@pytest.mark.parametrize("suffix", ["jsonl", "parquet", "csv"])
def test_a_row_opens_its_own_report_from_every_format(batch, suffix):
    path = batch.with_suffix(f".{suffix}")
    if suffix == "parquet":
        carried = {name: {str} for name in ("title", "outlet", "date")}
        with closing(ParquetOutput(path, carried, brief=False)) as output:
            for number, own in enumerate(records()):
                output.write(own)
                if number == 20:
                    output._flush()
            output.finish()
    elif suffix == "csv":
        layout = FlatLayout(["title"], sentences=1, brief=False, marked=False, voices=True)
        path.write_bytes((layout.header + "".join(map(layout.line, records()))).encode())
    with opened(path) as client:
        report = page(client, "/rows/40")
    assert "Tram40 is bad." in report.find_class("text")[-1].text_content()
    assert "onfidence 85%" in report.text_content()
    assert bool(report.find_class("tree")) == (suffix != "csv")


def test_a_headline_names_its_row_and_doubtful_dates_point_to_the_menu(batch):
    columns = {"Headline": "Trams again", "date": "3/4/2021"}
    batch.write_text("".join(json.dumps(own | {"input": columns}) + "\n" for own in records()))
    with opened(batch) as client:
        assert page(client, "/rows").xpath("//th[@scope='row']/a/text()")[0] == "Trams again"
        assert page(client, "/rows/1").findtext(".//title").startswith("Trams again")
        [advice] = page(client, "/", over="date").xpath("//*[@role='alert']/text()")
    assert advice.endswith("Say which under “3/4/2021 is”, above.")


def test_markup_stays_text_and_other_hosts_are_refused_on_every_route(client):
    asked = {"/rows": {"search": "onerror"}, "/rows/4": {}, "/": {"by": HOSTILE}}
    asked |= {"/code": {"coder": HOSTILE[:30]}}
    for path, query in asked.items():
        found = page(client, path, **query)
        assert "<img src=x" in found.text_content()
        assert not found.xpath("//*[@onerror] | //script[not(@src)]")
    for path in (*asked, "/shares.csv", "/labels/version", "/static/coding.js"):
        assert client.get(path, headers={"Host": "rebound.example"}).status_code == 400


@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [("/rows/99", 404, "has no row 99"), ("/rows?sort=<b>", 422, "has no column '<b>'")],
)
def test_a_stale_link_gets_a_page_that_names_the_cause(client, path, status, cause):
    response = client.get(path, headers={"Accept": "text/html"})
    [shown] = html.fromstring(response.text).xpath("//*[@role='alert']/text()")
    assert response.status_code == status
    assert cause in shown
    assert client.get(path).json()["error"]["message"] == shown


def test_labels_outlast_the_server_stay_apart_and_are_read_by_the_commands(batch, run):
    with opened(batch) as client:
        first, *_ = [label_next(client, "Ann", "pro") for _ in range(11)]
    with opened(batch) as client:
        assert "Article 12 of 12" in page(client, "/code", coder=" ANN").text_content()
        label_next(client, "ann", "con")
        assert not page(client, "/code", coder="Bo", item=1).xpath("//*[@aria-pressed='true']")
        assert label_next(client, "Bo", "unsure") == first
        assert client.get("/shares.json").json()["agreement"]["rows"] == 12
        label_next(client, "Bo", "con")
        served = client.get("/shares.json").json()
        [command] = page(client, "/").xpath("//*[contains(@class, 'command')]/code/text()")
    assert served["corrected"]
    assert served["groups"][0]["shares"]["pro"]["estimate"] > 0.6
    assert json.loads(run(*shlex.split(command)[1:], "--format", "json").out) == served
    files = sorted(batch.parent.glob("*.csv"))
    assert [file.name for file in files] == ["results.labels-ann.csv", "results.labels-bo.csv"]
    assert run("evaluate", "agreement", batch, *files).status == 0


def test_the_coding_screen_says_nothing_of_the_models_reading(client):
    screen = page(client, "/code", coder="Cy", item=1).body
    assert "opens." in screen.text_content()
    assert not re.search(
        r"Story|Courier|Herald|85%|\br\d|sign|<mark", html.tostring(screen).decode()
    )


def test_only_our_own_page_saves_a_label_and_only_for_the_sample(batch):
    with opened(batch) as client:
        [item] = page(client, "/code", coder="Eve").xpath("//main/@data-item")
        body = {"coder": "../Eve", "item": item, "label": "pro"}
        refused = [
            client.post("/labels", json=body, headers={"Origin": "http://127.0.0.1:1"}),
            client.post("/labels", content=json.dumps(body)),
            client.post("/labels", json=body | {"item": "s1-bbbbbbbbbbbb"}),
            client.post("/labels", json=body | {"label": "=1"}),
            client.post("/labels", json=body | {"coder": "/.."}),
        ]
        assert [own.status_code for own in refused] == [403, 415, 422, 422, 422]
        assert list(batch.parent.iterdir()) == [batch]
        client.post("/labels", json=body)
    assert (batch.parent / "results.labels-eve.csv").exists()


def test_labels_for_an_earlier_run_are_named_and_left_alone(batch):
    with opened(batch) as client:
        label_next(client, "Ann", "pro")
    before = (path := batch.parent / "results.labels-ann.csv").read_bytes()
    with opened(saved_batch(batch.parent, size=30)) as client:
        for address in ("/", "/code"):
            assert "run again since" in page(client, address, coder="Ann").text_content()
    assert path.read_bytes() == before
