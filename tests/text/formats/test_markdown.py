import pytest

from stancetree import InputError
from stancetree.result import Source
from stancetree.text.articles import article_from_bytes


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
