import json

import pytest
from live_server import serving
from playwright.sync_api import expect
from report_stand_ins import (
    ARTICLE,
    CLAIM,
    HOSTILE,
    STORY,
    GatedDetector,
    scripted_result,
    with_voices,
)

pytestmark = pytest.mark.usefixtures("word_embedder")
LONG = "\n\n".join([ARTICLE, *(f"Stop {n} has a bench." for n in range(60))])


@pytest.fixture(scope="module")
def served():
    with serving(detector := GatedDetector()) as address:
        yield address, detector


@pytest.fixture
def held(served):
    _, detector = served
    detector.gate.clear()
    detector.asked.clear()
    yield detector
    detector.gate.set()


@pytest.fixture
def home(page, served):
    page.goto(served[0])
    page.locator("#claim").fill(CLAIM)
    yield page
    assert all(url.startswith((served[0], "blob:", "file:")) for url in page.requested)


def press(page, name):
    page.get_by_role("button", name=name).click()


def explain(page, text):
    page.locator("#text").fill(text)
    press(page, "Explain")
    expect(page.locator(".report")).to_be_visible()


def downloaded(page, name):
    with page.expect_download() as download:
        page.get_by_role("link", name=name).click()
    return download.value.path().read_text(encoding="utf-8")


def written(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return [folder / name for name in files]


def drop(page, *paths):
    """Drag from outside the browser, which a script in the page cannot imitate for a folder."""
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": step, "x": 99, "y": 99, "data": data})


def scroll_to(page, y):
    """Return once the page has been told of it."""
    page.evaluate("y => new Promise(done => { onscroll = () => done(); scrollTo(0, y) })", y)


def assert_scrolled_to(page, y):
    for _ in range(100):
        if page.evaluate("scrollY") == y:
            return
        page.wait_for_timeout(50)
    assert page.evaluate("scrollY") == y


def test_a_pasted_article_gets_a_working_report_and_downloads(home):
    explain(home, ARTICLE)
    expect(home.locator(".verdict")).to_have_text("The author is against the claim.")
    home.locator(".node .label").last.click()
    expect(home.locator(".unit[aria-current]")).to_have_text("The digging would be awful.")
    assert json.loads(downloaded(home, "JSON"))["text"] == ARTICLE
    assert downloaded(home, "Markdown").startswith(f"# {CLAIM}")
    assert downloaded(home, "Report (HTML)").startswith("<!doctype html>")
    expect(home.get_by_role("link", name="CSV")).to_be_hidden()


def test_downloads_show_what_is_switched_off(home, tmp_path):
    explain(home, ARTICLE)
    home.locator('.node[data-unit="6"] .switch').click()
    shown = float(home.locator(".belief data.con").get_attribute("value"))
    left = json.loads(downloaded(home, "JSON"))["switched_off"]
    assert (left["units"], left["belief"]["con"]) == ([6], pytest.approx(shown))
    assert "~~The digging would be awful.~~" in downloaded(home, "Markdown")
    [saved] = written(tmp_path, {"saved.html": downloaded(home, "Report (HTML)")})
    home.goto(saved.as_uri())
    expect(home.locator(".unit.off")).to_have_text("The digging would be awful.")
    assert float(home.locator(".belief data.con").get_attribute("value")) == shown


def test_with_no_claim_the_articles_own_are_offered(home):
    home.locator("#claim").clear()
    home.locator("#text").fill("Trams exist.")
    press(home, "Explain")
    expect(home.locator("#claims")).to_contain_text("asserts nothing of its own")
    home.locator("#text").fill("Trams are good.\nWe must <b>build</b> them.")
    press(home, "Explain")
    press(home, "We must <b>build</b> them.")
    expect(home.locator("main h1")).to_have_text("We must <b>build</b> them.")


def test_the_example_is_one_click_away_and_never_replaces_what_was_typed(home):
    home.locator("#claim").clear()
    press(home, "Try an example")
    expect(home.locator("main h1")).to_have_text("City buses should be free")
    expect(home.locator("#claim")).to_have_value("City buses should be free")
    home.locator("#text").fill("My own draft.")
    press(home, "Try an example")
    expect(home.locator("#text")).to_have_value("My own draft.")


def test_back_forward_and_reload_bring_back_each_form_with_its_report_and_place(home):
    explain(home, LONG)
    home.locator('.node[data-unit="3"] .switch').click()
    scroll_to(home, 1500)
    home.evaluate("claim.value = 'Trams are quiet'; ask.requestSubmit()")  # without scrolling
    expect(home.locator("main h1")).to_have_text("Trams are quiet")
    expect(home.locator(".off")).to_have_count(0)
    for step in ("history.back()", None):
        home.evaluate(step) if step else home.reload()
        expect(home.locator("main h1")).to_have_text(CLAIM)
        expect(home.locator("#claim")).to_have_value(CLAIM)
        expect(home.locator(".unit.off[aria-current]")).to_have_text("The noise is bad.")
        assert_scrolled_to(home, 1500)
    home.evaluate("history.forward()")
    expect(home.locator("main h1")).to_have_text("Trams are quiet")
    home.locator("#text").fill("Half a thought")
    home.reload()
    expect(home.locator("#text")).to_have_value("Half a thought")
    expect(home.get_by_text("The form has changed")).to_be_visible()


def test_a_reload_keeps_a_voices_quotations_unfolded(page):
    detector = GatedDetector()
    detector.explain = lambda *_, **__: with_voices(scripted_result(STORY))
    with serving(detector) as address:
        page.goto(address)
        page.locator("#claim").fill(CLAIM)
        explain(page, STORY)
        page.get_by_text("1 more quotation").click()
        page.reload()
        expect(page.locator("details[open]")).to_contain_text("the cost is bad")


def test_starting_again_can_be_undone_and_forgetting_cannot(home):
    explain(home, ARTICLE)
    press(home, "Start again")
    expect(home.locator("#text")).to_have_value("")
    expect(home.locator("main")).to_be_empty()
    home.go_back()
    expect(home.locator(".report")).to_be_visible()
    address = home.url
    home.once("dialog", lambda dialog: dialog.accept())
    press(home, "Forget it all")
    expect(home.locator("#claim")).to_have_value("")
    home.goto(address, wait_until="networkidle")
    expect(home.locator("main")).to_be_empty()


def test_a_comparison_outlasts_a_reload_and_returns_to_where_it_was_left(home, tmp_path):
    files = {f"{n:02}.txt": f"Tram {n} is good." for n in range(6)}
    home.set_viewport_size({"width": 1200, "height": 400})
    home.locator("#files").set_input_files(written(tmp_path, files))
    press(home, "Compare 6 articles")
    expect(home.locator("#overview")).to_be_visible()
    link = home.locator(".chart a").last
    link.scroll_into_view_if_needed()
    left_at, name = home.evaluate("scrollY"), link.text_content()
    link.click()
    home.reload()
    expect(home.locator(".report:visible .source")).to_contain_text(name)
    expect(home.locator("#articles > li")).to_have_count(6)
    home.get_by_role("link", name="All articles").click()
    assert_scrolled_to(home, left_at)
    expect(link).to_be_focused()


def test_a_failure_is_in_view_with_no_stale_report_and_back_finds_the_last_one(home):
    home.set_viewport_size({"width": 1200, "height": 500})
    press(home, "Explain")
    expect(home.get_by_role("alert")).to_contain_text("There is no article")
    explain(home, ARTICLE)
    home.locator("#text").fill("?!")
    home.locator("#claim").press("Enter")
    expect(home.get_by_role("alert")).to_have_text("The article has no words.")
    expect(home.get_by_role("alert")).to_be_in_viewport(ratio=1)
    expect(home.locator(".report, #downloads:visible")).to_have_count(0)
    expect(home.locator("#text")).to_have_value("?!")
    assert "422" in home.complaints.pop()  # the browser logs every refusal
    home.go_back()
    expect(home.locator("#text")).to_have_value(ARTICLE)


def test_a_second_drop_may_replace_or_add(home, tmp_path):
    paths = written(
        tmp_path, {f"{name}.txt": f"Trams are {name}." for name in ("ok", "bad", "good")}
    )
    drop(home, paths[0])
    expect(home.locator("#articles")).to_contain_text("ok.txt")
    drop(home, paths[1])
    press(home, "Replace")
    expect(home.locator("#articles .name")).to_have_text(["bad.txt"])
    drop(home, paths[2])
    press(home, "Add, to compare")
    expect(home.locator("#articles .name")).to_have_text(["bad.txt", "good.txt"])
    press(home, "Remove bad.txt")
    press(home, "Explain")
    expect(home.locator(".verdict")).to_have_text("The author is for the claim.")
    with home.expect_download() as download:
        home.get_by_role("link", name="JSON").click()
    assert download.value.suggested_filename == "trams-should-return_good.json"


def test_what_cannot_be_read_in_a_drop_is_named_and_the_rest_go_on(home, tmp_path):
    odd = f"{HOSTILE}.txt".replace("/", "")
    inside = {"sub/fan.txt": "Trams are good.", "logo.png": b"\x89PNG", ".hidden.txt": "Trams."}
    written(tmp_path / "letters", inside)
    loose = written(tmp_path, {odd: ARTICLE.encode("utf-16"), "empty.txt": b""})
    drop(home, tmp_path / "letters", *loose)
    expect(home.locator("#articles")).to_contain_text("not article files: letters/logo.png.")
    expect(home.locator("#articles")).to_contain_text("empty.txt")
    home.locator("#text").fill(ARTICLE)
    press(home, "Paste another")
    press(home, "Compare 3 articles")
    expect(home.locator("#overview .verdict")).to_contain_text("3 articles, 2 distinct; 1 more")
    expect(home.locator("#overview .notice")).to_contain_text("is empty")
    expect(home.locator(".chart")).to_contain_text(odd)
    expect(home.locator("img")).to_have_count(0)
    assert len(downloaded(home, "CSV").splitlines()) == 5
    home.locator(".chart").get_by_role("link", name="letters/sub/fan.txt").click()
    expect(home.locator(".verdict:visible")).to_have_text("The author is for the claim.")


def test_a_folder_that_is_forgotten_while_it_is_read_is_read_no_further(home, tmp_path):
    written(tmp_path / "wrong", {f"{n}.txt": "Trams are bad." for n in range(3)})
    waiting = []
    home.route("**/page/articles", lambda route: waiting.append(route), times=1)
    with home.expect_request("**/page/articles"):
        drop(home, tmp_path / "wrong")
    home.once("dialog", lambda dialog: dialog.accept())
    press(home, "Forget it all")
    waiting.pop().continue_()
    home.locator("#claim").fill(CLAIM)
    drop(home, *written(tmp_path, {"right.txt": ARTICLE}))
    press(home, "Explain")
    expect(home.locator(".report")).to_be_visible()
    assert sum(url.endswith("/page/articles") for url in home.requested) == 2


def test_a_spreadsheet_is_compared_once_its_column_is_named(home, tmp_path):
    table = "who;said\nAl;Trams are good.\nBo;Trams are bad.\n"
    drop(home, *written(tmp_path, {"sheet.csv": table}))
    home.get_by_label("The column that holds").fill("said")
    press(home, "Read it")
    press(home, "Compare 2 articles")
    expect(home.locator(".chart a")).to_have_text(["sheet.csv, article 1", "sheet.csv, article 2"])


@pytest.fixture
def under_way(home, held, tmp_path):
    files = {"1.txt": "Trams are good.", "2.txt": "Slow trams are bad.", "3.txt": "Trams exist."}
    home.locator("#files").set_input_files(written(tmp_path, files))
    press(home, "Compare 3 articles")
    expect(home.locator("#verdicts li")).to_have_text(["1.txtfor"])
    expect(home.locator("#status")).to_contain_text("Read 1 of 3 articles. About")
    return home


def test_a_comparison_can_be_cancelled_and_goes_on_from_there(under_way, held):
    press(under_way, "Cancel")
    expect(under_way.locator("#status")).to_contain_text("Cancelled")
    held.gate.set()
    under_way.wait_for_timeout(300)
    assert len(held.asked) == 2
    press(under_way, "Compare 3 articles")
    expect(under_way.locator("#overview .verdict")).to_contain_text("3 articles")
    assert held.asked.count((CLAIM, "Trams are good.")) == 1


def test_a_reload_carries_a_comparison_on(under_way, held):
    under_way.reload()
    expect(under_way.locator("#verdicts li")).to_have_text(["1.txtfor"])
    held.gate.set()
    expect(under_way.locator("#overview .verdict")).to_contain_text("3 articles")
    assert held.asked.count((CLAIM, "Trams are good.")) == 1


def test_changing_the_claim_drops_the_comparison(under_way, held):
    under_way.locator("#claim").fill("Trams are quiet")
    held.gate.set()
    under_way.wait_for_timeout(300)
    expect(under_way.locator("main > *, #verdicts li")).to_have_count(0)
    press(under_way, "Compare 3 articles")
    expect(under_way.locator("#overview h1")).to_have_text("Trams are quiet")
    assert [claim for claim, _ in held.asked] == [CLAIM] * 2 + ["Trams are quiet"] * 3


def test_the_api_page_shows_an_answer_for_each_route_and_its_examples_run(page, served):
    page.goto(f"{served[0]}/docs")
    expect(page.locator("#Quotation")).to_contain_text("page")
    expect(page.locator("form pre")).to_contain_text(['"stance"', '"arguments"', '"version"'])
    for form in page.locator("form").all():
        form.get_by_role("button").click()
        expect(form.locator("pre")).to_contain_text("200\n{")
    assert all(url.startswith(served[0]) for url in page.requested)
