from dataclasses import replace

import pytest
from playwright.sync_api import expect
from report_stand_ins import (
    ARTICLE,
    CLAIM,
    HOSTILE,
    STORY,
    scripted_comparison,
    scripted_result,
    with_voices,
    without_masses,
)

from stancetree import Notice
from stancetree.evidence.masses import Mass, combine, side_totals
from stancetree.records.result import Source
from stancetree.render.html import notebook_html
from stancetree.render.terminal import percent
from stancetree.render.wording import mass_of

RESULT = scripted_result()


def node(page, unit):
    return page.locator(f'.node[data-unit="{unit}"]:visible')


def chosen_sentence(page):
    return page.locator(".unit[aria-current]:visible")


def figures(page, meter):
    read = "found => Object.fromEntries(found.map(data => [data.className, Number(data.value)]))"
    return page.locator(f".{meter} data").evaluate_all(read)


def assert_adds_up_as_python_does(page, result, off):
    masses = [Mass() if i in off else mass_of(unit) for i, unit in enumerate(result.units)]
    pro, con = side_totals(masses)
    assert figures(page, "belief") == pytest.approx(combine(masses).to_dict(), abs=1e-12)
    assert figures(page, "weights") == pytest.approx({"pro": pro, "con": con})
    return masses


def test_a_node_highlights_its_sentence_even_after_emoji(page, show):
    address = show(RESULT)
    for index, unit in enumerate(RESULT.units):
        node(page, index).locator(".label").click()
        assert chosen_sentence(page).text_content() == RESULT.text[unit.start : unit.end]
    assert page.requested == [address]


def test_a_sentence_or_a_quotation_highlights_its_node_and_unfolds_the_way_to_it(page, show):
    show(RESULT)
    node(page, 0).locator(".fold").click()
    expect(page.locator(".node:visible")).to_have_count(1)
    page.locator(".text").get_by_text("The view is good.").click()
    expect(node(page, 5)).to_have_attribute("aria-selected", "true")
    page.get_by_role("link", name="Sentence 4 of 7").click()
    expect(page.locator(".node[aria-selected]")).to_contain_text("The noise is bad.")


def test_switching_sentences_off_recombines_as_python_does(page, show):
    show(RESULT)
    for off in ([6], [6, 3], [6, 3, 4]):
        node(page, off[-1]).locator(".switch").click()
        masses = assert_adds_up_as_python_does(page, RESULT, off)
    branch = combine(masses[unit] for unit in (2, 5, 6))
    expect(node(page, 2).locator(".branch")).to_have_text(f"{percent(branch.pro)} for")
    expect(node(page, 1).locator(".branch")).to_have_text("no side")
    page.get_by_role("button", name="Switch on").click()
    assert_adds_up_as_python_does(page, RESULT, [6, 3])
    page.get_by_role("button", name="Restore all").click()
    assert figures(page, "belief") == pytest.approx(RESULT.belief)


@pytest.mark.parametrize("width", [1200, 360])
def test_a_switch_stays_under_the_pointer(page, show, width):
    page.set_viewport_size({"width": width, "height": 700})
    paragraphs = ["Trams run.", *(f"Stop {n} is bad. {'It rains. ' * 2}" for n in range(18))]
    show(scripted_result("\n\n".join(paragraphs), parent_of=lambda unit: 0))
    switch = node(page, 52).locator(".switch")
    switch.scroll_into_view_if_needed()
    switch.hover()
    before = switch.bounding_box()
    for is_on in ("false", "true"):
        page.mouse.down()
        page.mouse.up()
        expect(node(page, 52)).to_have_attribute("aria-checked", is_on)
        assert switch.bounding_box() == before


def test_a_quotations_text_leads_to_its_place(page, show):
    show(RESULT)
    page.locator("mark", has_text="The cost is bad").click()
    expect(chosen_sentence(page)).to_have_text("The cost is bad for everyone.")
    expect(chosen_sentence(page)).to_be_in_viewport()


def test_with_no_tree_a_quotation_leads_to_its_place_every_time(page, show):
    page.set_viewport_size({"width": 1200, "height": 300})
    show(without_masses(RESULT))
    for _ in range(2):
        page.evaluate("scrollTo(0, 0); document.querySelector('blockquote').click()")
        expect(page.locator(".unit:target")).to_be_in_viewport()


def test_paper_gets_the_whole_tree(page, show):
    show(RESULT)
    node(page, 0).locator(".fold").click()
    page.emulate_media(media="print")
    expect(page.locator(".node:visible")).to_have_count(len(RESULT.units))


def test_a_phone_gives_a_deep_trees_words_half_its_width_and_covers_no_text(page, show):
    page.set_viewport_size({"width": 360, "height": 640})
    text = " ".join(f"Tram {n} is good." for n in range(12))
    show(scripted_result(text, parent_of=lambda unit: unit - 1))
    assert node(page, 10).locator(".label").bounding_box()["width"] > 180
    expect(page.locator(".choice")).to_be_hidden()
    page.locator(".text .unit").last.click()
    sentence, bar = chosen_sentence(page).bounding_box(), page.locator(".choice").bounding_box()
    assert sentence["y"] + sentence["height"] <= bar["y"]
    page.get_by_role("button", name="Close").click()
    expect(page.locator(".choice")).to_be_hidden()


def test_the_keyboard_moves_folds_and_switches(page, show):
    show(RESULT)
    page.get_by_role("link", name="Sentence 6 of 7").focus()
    for key in ("Tab", "End", "ArrowLeft"):
        page.keyboard.press(key)
    expect(chosen_sentence(page)).to_have_text("The view is good.")
    for key in ("Tab", "Space", "ArrowLeft", "ArrowLeft"):
        page.keyboard.press(key)
    assert_adds_up_as_python_does(page, RESULT, [5])
    expect(node(page, 2)).to_be_focused()
    expect(node(page, 5)).to_have_count(0)
    for key in ("ArrowRight", "ArrowRight", "ArrowDown"):
        page.keyboard.press(key)
    expect(chosen_sentence(page)).to_have_text("The digging would be awful.")


def test_a_tree_deeper_than_a_browser_nests_still_adds_up(page, show):
    text = " ".join(f"Tram {n} is {('good', 'bad', 'good')[n % 3]}." for n in range(700))
    result = scripted_result(text, parent_of=lambda unit: unit - 1)
    show(result)
    page.locator(".text .unit").last.click()
    expect(node(page, 699)).to_be_in_viewport()
    expect(node(page, 699)).to_contain_text("under 699")
    page.keyboard.press("Space")
    assert_adds_up_as_python_does(page, result, [699])


def test_a_voice_leads_to_its_words_and_only_the_authors_can_be_switched_off(page, show):
    result = with_voices(scripted_result(f"{STORY} {HOSTILE} said it is bad. The view is good."))
    show(result)
    page.locator(".voice", has_text="Ann Lee").get_by_role("link").click()
    expect(chosen_sentence(page)).to_have_text("Mayor Ann Lee said trams are good.")
    expect(page.locator(".choice p")).to_contain_text("attributed to Mayor Ann Lee")
    expect(page.locator(".flip:visible, img, main script")).to_have_count(0)
    page.keyboard.press("ArrowRight")
    expect(page.locator(".choice p")).to_contain_text("not selected for reading")
    for key in ("Space", "End", "Space"):
        page.keyboard.press(key)
    assert_adds_up_as_python_does(page, result, [len(result.units) - 1])


def test_a_vote_is_not_offered_as_a_sum(page, show):
    show(replace(RESULT, log_odds=None))
    node(page, 6).locator(".label").click()
    page.keyboard.press("Space")
    expect(page.locator(".switch:visible, .flip, .off")).to_have_count(0)
    assert figures(page, "belief") == RESULT.belief


def test_markup_stays_text_everywhere(page, show):
    result = replace(
        scripted_result(f"Trams {HOSTILE} are bad.", HOSTILE),
        source=Source("javascript:alert(1)", HOSTILE, HOSTILE, HOSTILE),
        warnings=[Notice("odd", HOSTILE)],
        model={"method": HOSTILE},
    )
    address = show(result)
    page.locator(".label").first.click()
    assert page.title() == f"{HOSTILE} · stancetree"
    expect(page.locator("h1")).to_have_text(HOSTILE)
    expect(page.locator(".text")).to_have_text(result.text)
    expect(page.locator("img, main script, .source a")).to_have_count(0)
    assert page.requested == [address]


def test_the_policy_stops_a_script_that_is_not_ours(page, show):
    show(RESULT)
    page.evaluate(
        """document.body.append(Object.assign(
            document.createElement("script"), {textContent: "document.title = 'ran'"}))"""
    )
    assert page.title() == f"{CLAIM} · stancetree"
    assert "Content Security Policy" in page.complaints.pop()


def test_a_comparison_opens_each_report_and_goes_back(page, show):
    show(scripted_comparison({HOSTILE: ARTICLE, "fan": "Trams are good. Their seats are good."}))
    expect(page.locator(".report:visible")).to_have_count(0)
    page.locator(".chart").get_by_role("link", name=HOSTILE).click()
    expect(page.locator(".verdict:visible")).to_have_text("The author is against the claim.")
    page.get_by_role("link", name="All articles").click()
    page.locator(".argument", has_text="Their seats").get_by_role("link").click()
    expect(chosen_sentence(page)).to_have_text("Their seats are good.")
    page.go_back()
    expect(page.locator(".chart")).to_be_visible()


@pytest.mark.parametrize("kind", ["result", "comparison"])
def test_nothing_overflows_a_phone(page, show, kind):
    text = f"{ARTICLE} {'Tram' * 60} said it is bad. {'It is bad. ' * 20}"
    page.set_viewport_size({"width": 320, "height": 600})
    if kind == "result":
        show(with_voices(scripted_result(text, "W" * 200, parent_of=lambda unit: unit - 1)))
    else:
        show(scripted_comparison({"w" * 200: text}, voices=True))
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_dark_screens_get_a_dark_page_and_paper_a_light_one(page, show):
    show(RESULT)
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(22, 24, 28)")
    page.emulate_media(media="print")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.locator(".tree")).to_have_css("overflow-y", "visible")


@pytest.mark.parametrize("result", [RESULT, without_masses(RESULT)], ids=["tree", "no tree"])
def test_a_notebook_shows_the_summary_and_a_working_report(page, tmp_path, result):
    notebook = tmp_path / "notebook.html"
    notebook.write_text(notebook_html(result), encoding="utf-8-sig")
    page.goto(notebook.as_uri())
    expect(page.locator("li").first).to_contain_text("The noise is bad.")
    page.get_by_text("The full report").click()
    frame = page.frame_locator("iframe")
    frame.get_by_role("link", name="Sentence 4 of 7").click()
    expect(frame.locator(".unit[aria-current], .unit:target")).to_have_text("The noise is bad.")
