import json

import pytest
from live_server import serving
from playwright.sync_api import expect
from report_stand_ins import ARTICLE, CLAIM, HOSTILE, ScriptedDetector

pytestmark = pytest.mark.usefixtures("word_embedder")


@pytest.fixture(scope="module")
def address():
    with serving(ScriptedDetector()) as address:
        yield address


@pytest.fixture
def home(page, address):
    page.goto(address)
    page.get_by_label("Claim").fill(CLAIM)
    yield page
    assert all(url.startswith((address, "blob:")) for url in page.requested)


def downloaded(page, name):
    with page.expect_download() as download:
        page.get_by_role("link", name=name).click()
    return download.value.path().read_text(encoding="utf-8")


def test_a_pasted_article_gets_a_working_report_and_downloads(home):
    home.locator("#text").fill(ARTICLE)
    home.get_by_role("button", name="Explain").click()
    expect(home.locator(".verdict")).to_have_text("The author is against the claim.")
    home.locator(".node .label").last.click()
    expect(home.locator(".unit[aria-current]")).to_have_text("The digging would be awful.")
    assert json.loads(downloaded(home, "JSON"))["text"] == ARTICLE
    assert downloaded(home, "Markdown").startswith(f"# {CLAIM}")
    assert downloaded(home, "Report (HTML)").startswith("<!doctype html>")
    expect(home.get_by_role("link", name="CSV")).to_be_hidden()


def test_the_example_is_one_click_away_and_never_replaces_what_was_typed(page, address):
    page.goto(address)
    page.get_by_role("button", name="Try an example").click()
    expect(page.locator("main h1")).to_have_text("City buses should be free")
    expect(page.locator("#claim")).to_have_value("City buses should be free")
    page.locator("#text").fill("My own draft.")
    page.get_by_role("button", name="Try an example").click()
    expect(page.locator("#text")).to_have_value("My own draft.")


def test_chosen_dropped_and_pasted_articles_are_compared(home):
    files = {f"{HOSTILE}.txt".replace("/", ""): ARTICLE.encode("utf-16"), "empty.txt": b""}
    home.locator("#files").set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files.items()]
    )
    dropped = home.evaluate_handle(
        """() => {
            const transfer = new DataTransfer();
            transfer.items.add(new File(["Trams are good."], "fan.txt"));
            transfer.items.add(new File(["Trams exist."], "mistake.txt"));
            return transfer;
        }"""
    )
    home.dispatch_event("body", "drop", {"dataTransfer": dropped})
    home.get_by_role("button", name="Remove mistake.txt").click()
    home.locator("#text").fill(ARTICLE)
    home.get_by_role("button", name="Paste another").click()
    home.get_by_role("button", name="Compare 4 articles").click()
    expect(home.locator("#overview .verdict")).to_contain_text("3 articles, 2 distinct; 1 more")
    expect(home.locator("main .notice")).to_contain_text("is empty")
    expect(home.locator(".chart")).to_contain_text(next(iter(files)))
    expect(home.locator("img")).to_have_count(0)
    assert len(downloaded(home, "CSV").splitlines()) == 5
    home.locator(".chart").get_by_role("link", name="fan.txt").click()
    expect(home.locator(".verdict:visible")).to_have_text("The author is for the claim.")


def test_a_refusal_is_shown_and_the_form_is_kept(home):
    home.get_by_role("button", name="Explain").click()
    expect(home.get_by_role("alert")).to_contain_text("There is no article")
    home.locator("#text").fill("?!")
    home.get_by_role("button", name="Explain").click()
    expect(home.get_by_role("alert")).to_have_text("The article has no words.")
    expect(home.locator("#text")).to_have_value("?!")
    assert "422" in home.complaints.pop()  # the browser logs every refusal


def test_the_api_page_works_offline_and_its_examples_run(page, address):
    page.goto(f"{address}/docs")
    expect(page.locator("#Quotation")).to_contain_text("page")
    expect(page.locator("form")).to_have_count(3)
    for form in page.locator("form").all():
        form.get_by_role("button").click()
        expect(form.locator("pre")).to_contain_text("200\n{")
    assert all(url.startswith(address) for url in page.requested)
