import pytest
from playwright.sync_api import expect
from study_server import saved_batch, serving_study


@pytest.fixture
def address(tmp_path):
    with serving_study(saved_batch(tmp_path)) as address:
        yield address


def test_one_key_labels_and_the_open_shares_follow(page, address, tmp_path):
    page.goto(f"{address}/code")
    page.get_by_label("Your name").fill("Ann")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    for key, then in (("1", 2), ("ArrowLeft", 1), ("2", 2)):
        page.keyboard.press(key)
        expect(page.get_by_role("status")).to_contain_text(f"Article {then} of 12. 1 labelled")
        expect(page.locator("[aria-pressed=true]")).to_have_text(["1 For"] * (then == 1))
    labels = tmp_path / "results.labels-ann.csv"
    assert labels.read_text().endswith(",con\n")

    item = page.locator("main").get_attribute("data-item")
    page.goto(address)
    expect(page.locator("main")).to_contain_text("Only 1 related row was coded")
    page.request.post(f"{address}/labels", data={"coder": "Bo", "item": item, "label": "pro"})
    expect(page.locator("main")).to_contain_text("Only 2 related rows were coded")


def test_a_phone_shows_all_three_shares_without_scrolling_sideways(page, address):
    page.set_viewport_size({"width": 320, "height": 600})
    page.goto(f"{address}/?by=outlet")
    boxes = [share.bounding_box() for share in page.locator(".share").all()]
    assert len(boxes) == 6
    assert max(box["x"] + box["width"] for box in boxes) <= 320
    assert len({round(box["y"]) for box in boxes}) == 2


def test_a_row_is_found_and_opened_on_a_phone_and_back_keeps_the_list(page, address):
    page.set_viewport_size({"width": 320, "height": 600})
    page.goto(f"{address}/rows")
    for name, value in (("column", "outlet"), ("value", "Herald")):
        with page.expect_navigation():
            page.locator(f"[name={name}]").first.select_option(value)
    expect(page.locator("h1")).to_have_text("29 of 59 rows")
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    page.get_by_role("link", name="Story 7").click()
    page.locator(".node .switch:visible").click()
    expect(page.locator(".unit.off")).to_have_text("Tram7 is bad.")
    page.go_back()
    expect(page.locator("h1")).to_have_text("29 of 59 rows")
