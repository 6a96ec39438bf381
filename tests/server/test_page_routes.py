import csv
import io
import json
from base64 import b64encode

import httpx2
import pytest
from live_server import serving
from openpyxl import Workbook
from report_stand_ins import ARTICLE, CLAIM, ScriptedDetector, scripted_result

from stancetree.server.bodies import example_answers
from stancetree.server.home.bodies import MOST_ARTICLES

pytestmark = pytest.mark.usefixtures("word_embedder")


@pytest.fixture(scope="module")
def client():
    with (
        serving(ScriptedDetector()) as address,
        httpx2.Client(base_url=address, trust_env=False, timeout=60) as client,
    ):
        yield client


def upload(client, name, data):
    body = {"name": name, "data": b64encode(data).decode()}
    return client.post("/page/articles", json=body).json()


def compared(client, articles):
    answers = [
        client.post("/page/verdict", json={"claim": CLAIM, "article": own}).json()
        for own in articles
    ]
    return client.post("/page/view", json={"claim": CLAIM, "articles": answers}).json()


def test_a_workbooks_rows_are_compared_with_their_columns_and_told_apart(client):
    book = Workbook()
    for row in (
        ["title", "text", "outlet"],
        ["Trams", ARTICLE, "Post"],
        ["Trams", "Trams are good."],
    ):
        book.active.append(row)
    book.save(saved := io.BytesIO())
    found = compared(client, upload(client, "rows.xlsx", saved.getvalue()))
    rows = list(csv.DictReader(io.StringIO(found["files"]["csv"])))
    assert [(row["stance"], row["outlet"]) for row in rows] == [("con", "Post"), ("pro", "")]
    assert "rows.xlsx, article 2" in found["view"].partition("</article>")[0]

    switched = {"saved": json.loads(found["files"]["json"]), "off": {0: [6]}}
    table = client.post("/page/files", json=switched).json()["csv"]
    notes = [row["switched_off"] for row in csv.DictReader(io.StringIO(table))]
    assert [note[:34] for note in notes] == ["A reader switched off sentence 7. ", ""]
    assert client.post("/page/files", json=switched | {"off": {0: [7]}}).status_code == 422


def test_a_lone_report_names_the_articles_that_were_skipped(client):
    texts = {"good": ARTICLE, "<b>": "?!"}
    view = compared(client, [{"name": n, "document": {"text": t}} for n, t in texts.items()])[
        "view"
    ]
    assert "&lt;b&gt;: The article has no words." in view.partition('class="report"')[0]


def test_an_archives_download_gives_its_articles(client):
    record = "TY  - NEWS\nTI  - Trams {0}\nAB  - Trams are {0}.\nER  - \n\n"
    found = upload(client, "export.ris", (record.format("good") + record.format("bad")).encode())
    assert [own["document"]["source"]["title"] for own in found] == ["Trams good", "Trams bad"]


def test_a_long_table_is_cut_just_past_the_limit(client):
    assert len(upload(client, "long.csv", b"text\n" + b"Trams.\n" * 900)) == MOST_ARTICLES + 1


def test_a_result_on_another_claim_is_never_lined_up(client):
    articles = [{"name": "old", "result": scripted_result(claim="Buses are loud").to_dict()}]
    refused = client.post("/page/view", json={"claim": CLAIM, "articles": articles})
    assert refused.json()["error"]["code"] == "bad_result"


@pytest.mark.parametrize(("texts", "last"), [([ARTICLE], "md"), ([ARTICLE, "Trams."], "csv")])
def test_the_released_pages_one_request_still_works(client, texts, last):
    body = {"claim": CLAIM, "articles": [{"text": text} for text in texts]}
    found = client.post("/page/report", json=body).json()
    assert CLAIM in found["view"]
    assert list(found["files"]) == ["html", "json", last]


def test_every_described_route_has_an_example_with_its_own_fields(client):
    api = client.get("/openapi.json").json()
    for path, methods in api["paths"].items():
        [answer] = [own["responses"]["200"]["content"] for own in methods.values()]
        name = answer["application/json"]["schema"]["$ref"].split("/")[-1]
        schema, example = api["components"]["schemas"][name], json.loads(example_answers()[path])
        assert set(schema["required"]) <= example.keys() <= schema["properties"].keys()
