from dataclasses import replace
from string import punctuation

from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from report_stand_ins import HOSTILE, scripted_result

from stancetree import Quotation
from stancetree.records.result import Source
from stancetree.render.markdown import to_markdown

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
PIECES = [*punctuation, "a", " ", "1", "1. ", "\n", HOSTILE, "[a](b)", "---", "**"]


def test_a_quotation_is_bold_between_its_neighbours_and_a_concession_is_marked():
    report = to_markdown(scripted_result())
    assert "**The author is against the claim** (confidence 85%)." in report
    assert (
        "> Some say that trams are good for shops. **The noise is bad.**\n>\n> The cost" in report
    )
    assert "*Sentence 3 of 7; conceded or reported; weight 0.02 for.*" in report
    assert "not of whether the claim is true" in report


def test_part_of_a_sentence_is_quoted_with_its_page():
    result = scripted_result("The tram noise is bad.")
    report = to_markdown(replace(result, evidence=[Quotation(0, 4, 14, "tram noise", page=2)]))
    assert "> The **tram noise** is bad.\n\n*Sentence 1 of 1, page 2;" in report


def outline(words):
    """Return the kinds of element in a report that has these words everywhere, and its text."""
    result = scripted_result("Tram. Is bad. End.", words)
    first, _, last = (replace(unit, start=0, end=len(words)) for unit in result.units)
    result = replace(
        result,
        text=words,
        units=[first, last],
        evidence=[Quotation(1, 0, len(words), words)],
        source=Source(words),
    )
    blocks = MARKDOWN.parse(to_markdown(result))
    tokens = [token for block in blocks for token in block.children or [block]]
    text = " ".join(token.content for token in tokens if token.type == "text")
    return [token.type for token in tokens if token.type != "text"], text


@given(st.lists(st.sampled_from(PIECES), min_size=1).map("".join).filter(str.strip))
def test_users_text_makes_no_element_and_loses_no_character(words):
    kinds, text = outline(f"{words} ")
    assert kinds == outline("plain ")[0]
    assert text.count(" ".join(words.split())) >= 4
