import re
from dataclasses import replace

from report_stand_ins import scripted_result, without_masses

from stancetree.records.result import Source
from stancetree.render.diagram import draw_tree
from stancetree.render.html import html_view, notebook_html, to_html
from stancetree.render.pages import report_assets
from stancetree.render.passages import passages_of


def test_the_tree_lists_each_parent_above_its_children():
    nodes = draw_tree(passages_of(scripted_result()))
    assert [node.passage.index for node in nodes] == [0, 1, 3, 4, 2, 5, 6]
    assert [node.depth for node in nodes] == [0, 1, 2, 2, 1, 2, 2]
    assert [node.below for node in nodes] == [6, 2, 0, 0, 2, 0, 0]
    # The root's line runs past the first branch to the second, and no further.
    assert ["M10 0V44" in node.lines for node in nodes] == [False, *[True] * 3, *[False] * 3]


def test_shading_follows_side_and_weight_and_a_concession_is_marked():
    classes = re.findall(r'id="s\d" class="unit ([^"]*)"', html_view(scripted_result()))
    assert classes[1:4] == ["none shade-0", "pro shade-1 conceded", "con shade-2"]
    assert classes[6] == "con shade-3"


def test_a_method_without_masses_gets_no_tree_or_sum():
    view = html_view(without_masses(scripted_result()))
    assert ('role="tree"' in view, "Combined belief" in view) == (False, False)
    assert re.search(r'quoted" title="quoted">The noise is bad\.<', view)


def test_an_unrelated_article_gets_no_sum():
    assert "Combined belief" not in html_view(scripted_result("Soup is good."))


def test_only_a_web_address_becomes_a_link():
    def view(location):
        return html_view(replace(scripted_result(), source=Source(location)))

    assert 'href="https://news.example/a?b&amp;c"' in view("https://news.example/a?b&c")
    assert 'href="file' not in view("file:///notes.txt")


def test_control_characters_and_half_surrogates_do_not_reach_the_page():
    page = to_html(scripted_result("A tram\x00 \u202eis \ud83d bad."))
    assert "A tram\ufffd \ufffdis \ufffd bad." in page


def test_the_style_and_script_keep_their_hashes_in_any_encoding():
    assert (report_assets().style + report_assets().script).isascii()


def test_a_notebook_gets_a_frame_unless_the_article_is_very_long():
    assert "<iframe" in scripted_result()._repr_html_()
    long = notebook_html(scripted_result("Trams are bad. " * 1001))
    assert "<iframe" not in long
    assert "Trams are bad." in long
