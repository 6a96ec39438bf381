import re
from dataclasses import replace

import pytest
from markdown_it import MarkdownIt
from report_stand_ins import STORY, scripted_result, with_voices

from stancetree.render.html import html_view, notebook_html
from stancetree.render.markdown import to_markdown
from stancetree.render.text import render_text

NEWS = with_voices(scripted_result(f"{STORY} The view is bad."))
EVERY_FORM = pytest.mark.parametrize("render", [render_text, to_markdown, html_view, notebook_html])


def in_order(report, *parts):
    places = [report.index(part) for part in parts]
    return places == sorted(places)


@EVERY_FORM
def test_a_news_story_leads_with_its_voices(render):
    pro = ["Who is for", "Mayor Ann Lee", "trams are good"]
    con = ["Who is against", "Bo Ray", "digging is awful", "an unnamed source", "noise is bad"]
    assert in_order(render(NEWS), "reads as a news story", *pro, *con, "Evidence")
    assert "check a name" in render(NEWS)


@EVERY_FORM
def test_a_column_leads_with_its_author(render):
    report = render(replace(NEWS, reads_as="opinion"))
    assert in_order(report, "reads as an opinion piece", "Evidence", "Who is for", "Who is against")


@EVERY_FORM
def test_every_quotation_says_whose_it_is(render):
    result = with_voices(scripted_result("Someone said trams are bad. The view is bad."))
    assert in_order(render(result), "Evidence", "attributed to an unnamed source", "s words")
    assert "attributed to Mayor Ann Lee" in render(NEWS)


@EVERY_FORM
def test_only_a_news_story_is_said_to_lack_a_side(render):
    one_sided = with_voices(scripted_result("Bo Ray said trams are bad."))
    assert in_order(render(one_sided), "Who is for", "No source was found", "Who is against")
    assert "Who is for" not in render(replace(one_sided, reads_as="opinion"))


@EVERY_FORM
def test_a_result_without_voices_says_nothing_of_them(render):
    assert not re.search("Who is|reads as|Voices:|s words|attributed to", render(scripted_result()))


def test_the_voices_are_counted_and_the_sideless_named():
    report = render_text(NEWS)
    assert "Voices: 1 for, 2 against, 1 with no side; 1 cited on other matters\n" in report
    assert "Who takes no side\n  The clerk\n" in report
    assert "Voices: none found on the claim\n" in render_text(with_voices(scripted_result()))


def test_a_run_of_one_voices_sentences_is_marked_and_named_once():
    marked = re.findall(r'spoken by-(\w+)[^>]*?(?:data-speaker="(.*?)"[^>]*)?>', html_view(NEWS))
    assert marked == [
        ("pro", ""),
        ("pro", "Mayor Ann Lee"),
        ("con", ""),
        ("con", "Bo Ray"),
        ("con", "an unnamed source"),
        ("neutral", "The clerk"),
        ("unrelated", "A baker"),
    ]


@pytest.mark.parametrize(("read", "note"), [("selected", "not selected"), ("all", "pruned")])
def test_a_sentence_that_was_not_selected_is_not_shown_as_off_the_subject(read, note):
    result = replace(NEWS, model=NEWS.model | {"read": read})
    look, title = re.search(r'id="s2" class="(.*?)" title="(.*?)"', html_view(result)).groups()
    assert (title.startswith(note), "faint" in look) == (True, read == "all")
    assert f"(elaboration; {note}" in render_text(result, tree=True)


def test_a_name_makes_no_markup_and_drives_no_terminal():
    name = "<b>*Al*</b> [a](b) \x1b[2J"
    result = replace(NEWS, voices=[replace(voice, name=name) for voice in NEWS.voices])
    page = MarkdownIt("commonmark").render(to_markdown(result))
    assert "<strong>&lt;b&gt;*Al*&lt;/b&gt; [a](b)" in page
    assert not re.search("<b>|<a |<em>Al", page)
    assert "\x1b" not in render_text(result, tree=True)
