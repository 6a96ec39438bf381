import textwrap
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stancetree.examples import free_buses
from stancetree.text.sentences import LONGEST_SENTENCE, split_sentences, squeeze


def pieces(text):
    return [text[s.start : s.end] for s in split_sentences(text)]


def layout(text):
    return [(squeeze(text[s.start : s.end]), s.paragraph) for s in split_sentences(text)]


@pytest.mark.parametrize(
    "expected",
    [
        ["Dr. Lee joined the U.S. Senate on Jan. 5.", "It paid $3.5 million, e.g. in fees."],
        ["She said, “It failed.", "We all know it.", "Stop now.”", "Nobody did."],
        ['He asked "why?" and left.', "(It rained.)", "Nobody followed."],
        ["i think so.", "dr. lee disagrees.", "the u.s. army is big.", "really?", "no."],
        ["Sen. Ann Lee, R-S.C., and Rep. Bo Ray, D-N.Y., spoke.", "So did Sens. Fox and Poe."],
        ["Ms. Lee left at 9 a.m. Monday, or 10 a.m. ET.", "We met at 5 p.m.", "She was late."],
        ["“Who pays?” Gov. Lee asked.", '"You do!" Ray wrote on Monday.', "Nobody did."],
        ["“Who pays?”", "Lee said that we do.", "“Why?”", "Ray replied, “We must.”"],
        ["It was backed by then-Sen. Ann Lee.", "It failed."],
        ["So do I\xa0.", "Yes."],
        ["Fine 😀 by me.", "Café prices rose."],
        ["See example.com/a.Html today.", "It helps."],
    ],
)
def test_sentences_on_one_line(expected):
    assert pieces(" ".join(expected)) == expected


def test_no_space_after_a_full_stop():
    expected = ["It failed.", "Then Mr.Lee came!", "I left.", "“Good.”", "We agreed."]
    assert pieces("".join(expected[:3]) + " " + "".join(expected[3:])) == expected


def test_headings_and_list_items_stand_alone():
    lines = [
        "# Why vote",
        "Three reasons",
        "1. It is quick",
        "2. It is free",
        "- it counts",
        "• Go",
    ]
    assert layout("\n".join(lines)) == [(line, number) for number, line in enumerate(lines)]


@pytest.mark.parametrize("gap", ["\n", "\r\n\r\n", "\n \n", "   ", "\u2029", "\r\r", "\x0c"])
def test_paragraph_breaks(gap):
    assert layout(f"One. Two.{gap}Three.") == [("One.", 0), ("Two.", 0), ("Three.", 1)]


@pytest.mark.parametrize("width", [45, 60, 72, 100])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_hard_wrapping_changes_nothing(width, newline):
    paragraphs = free_buses().split("\n\n")
    wrapped = "\n\n".join(textwrap.fill(p, width, break_on_hyphens=False) for p in paragraphs)
    assert layout(wrapped.replace("\n", newline)) == layout(free_buses())


@pytest.mark.parametrize("text", ["and so on, " * 2000, "x" * 5000, '"never closed ' * 2000])
def test_an_endless_sentence_is_cut_and_kept_whole(text):
    found = pieces(text)
    assert max(map(len, found)) <= LONGEST_SENTENCE
    assert "".join("".join(found).split()) == "".join(text.split())


AWKWARD = [*".!?\"“”'()*#-\n\r\t \xa0\u2029\ud83d😀İß", "Mr", "it", "The", "1", "   ", "U.S."]


@given(st.text() | st.lists(st.sampled_from(AWKWARD), max_size=40).map("".join))
def test_sentences_tile_the_text(text):
    found = split_sentences(text)
    assert all(a.end <= b.start and a.paragraph <= b.paragraph for a, b in pairwise(found))
    assert all(piece and piece == piece.strip() for piece in pieces(text))
    assert "".join("".join(pieces(text)).split()) == "".join(text.split())


@pytest.mark.parametrize("joint", ["", " ", "\n", "\n\n"])
def test_copies_part_even_with_no_full_stop_between_them(joint):
    once = "Why fares matter\n\nThey pay for the night buses. We need those\n\nBy a rider"
    text = " " + joint.join([once] * 3) + "\n"
    found, expected = ([t[s.start : s.end] for s in split_sentences(t)] for t in (text, once))
    assert found == 3 * expected
