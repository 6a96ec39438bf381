import pytest

from stancetree import InputError
from stancetree.readers.articles import article_from_bytes
from stancetree.records.result import Source


def read(markdown, name="a.md"):
    return article_from_bytes(markdown.encode(), name)


def test_markup_goes_and_paragraphs_stay():
    document = read(
        "Fares\n=====\n\nThey are **too** [high](https://a.example)&hellip;[^1] and\n"
        "~~not~~ rising."
        "\n\n![A bus](data:image/png;base64,AAAA)\n\n- One\n- Two\n\n> Quoted.\n\n```\nx = 1\n```\n"
        "\n    Indented prose.\n\n<!-- A note. -->\n<p>Raw <i>HTML</i>.</p>\n\n|a|b|\n|-|-|\n"
    )
    assert document.text.split("\n\n") == [
        *["Fares", "They are too high… and rising.", "One", "Two", "Quoted."],
        *["Indented prose.", "Raw HTML.", "a", "b"],
    ]
    assert document.source.title == "Fares"


@pytest.mark.parametrize(
    "front",
    [
        '---\ntitle: "Fares: a case"\nauthor: Ann Lee\ndate: 2024-03-05\ntags: [bus]\n---\n',
        "\ufeff---\r\nTitle: Fares: a case\r\nAuthor: Ann Lee\r\nDate: 2024-03-05\r\n---\r\n",
        "---\n# A note\ntitle: >\n  Fares:\n  a case\n"
        "authors:\n- name: Ann Lee\ndate: 2024-03-05\n...\n",
        "+++\ntitle = 'Fares: a case'\nauthors = ['Ann Lee']\ndate = 2024-03-05\n+++\n",
    ],
)
@pytest.mark.parametrize("name", ["a.md", "piped"])
def test_front_matter_is_cited_and_not_read(front, name):
    document = read(f"{front}Keep them.", name)
    assert document.text == "Keep them."
    assert document.source == Source(name, "Fares: a case", "Ann Lee", "2024-03-05", 2)


def test_old_mac_line_ends():
    assert read("---\rtitle: Fares\r---\rKeep\rthem.").text == "Keep them."


def test_front_matter_is_never_run():
    document = read("---\ntitle: !!python/name:os.getcwd x\n---\nKeep them.")
    assert document.source.title == "x"


def test_deep_nesting_loses_nothing():
    assert read("> " * 30 + "Keep them.").text == "Keep them."
    with pytest.raises(InputError, match="too deeply"):
        read("First.\n\n" + "> " * 300 + "Keep them.")


@pytest.mark.parametrize(
    "prose",
    [
        *[f"It had a <{tag}> tag." for tag in ("script", "TITLE", "style", "textarea", "s", "svg")],
        "<script src=a.js> began it.",
        "<title> began it.",
        "<!-- note to editor",
        "<?php began it.",
        "Fares of <two dollars or so> are fine.",
    ],
)
@pytest.mark.parametrize("later", ["", "<!-- A note. -->\n\n<script>\n\ngo()</script>"])
def test_a_tag_that_is_never_closed_is_text(prose, later):
    assert read(f"{prose}\n\nKeep *them*.\n\n{later}").text == f"{prose}\n\nKeep them."


def test_tags_that_are_only_mentioned_do_not_pair_up():
    document = read("Open a <script> or `<b>`.\n\nKeep them.\n\nClose with </script>it.")
    assert document.text == "Open a <script> or <b>.\n\nKeep them.\n\nClose with it."


@pytest.mark.parametrize(
    "markdown",
    [
        "One.\n\n~~~\n\nKeep *them*.\n\nTwo.",
        "One.\n~~~\nKeep them.\n~~~\nTwo.",
        "One.\n\n```\nKeep them.\n\nTwo.",
        "One.\n\n```text\nKeep them.\n```\nTwo.",
        "One.\n\n~~~\n\nKeep them.\n\n~~~python\n# Add one.\n~~~\n\nTwo.",
        "<div>\n<div>\n\nOne.<br>\n\nKeep them.\n\n</div></div>\n\n<!-- A\n\nB -->\nTwo.",
    ],
)
def test_dividers_and_fences_lose_no_prose(markdown):
    assert read(markdown).text == "One.\n\nKeep them.\n\nTwo."


@pytest.mark.parametrize("letter", ["note: by post.\nKeep the fares.", "Editor: Keep the fares."])
def test_a_letter_between_rules_is_not_front_matter(letter):
    assert "Keep the fares." in read(f"---\n{letter}\n---\nAnn Lee").text


def test_block_quotations_are_marked_and_lose_their_marks():
    document = read("Al wrote:\n\n> No.\n>\n> > Never.\n\nAnd Bo:\n\n> Yes.\n\n<!-- -->\n> Maybe.")
    assert ">" not in document.text
    quoted = [document.text[slice(*span)] for span in document.quoted]
    assert quoted == ["No.\n\nNever.", "Yes.", "Maybe."]


def test_a_no_break_space_may_follow_a_mark():
    document = article_from_bytes("#\xa0Fares\n\n-\xa0Scrap them.".encode(), "a.md")
    assert (document.text, document.source.title) == ("Fares\n\nScrap them.", "Fares")
