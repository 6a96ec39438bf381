import pytest

from stancetree import InputError
from stancetree.readers.articles import article_from_bytes

HEAD = r"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0\fcharset0 Arial;}}{\header Draft\par}"
LINK = r'{\field{\*\fldinst{HYPERLINK "https://a.example"}}{\fldrslt{\ul %s}}}'


def read(body, name="a.rtf"):
    return article_from_bytes(f"{HEAD}{body}}}".encode("cp1252"), name).text


@pytest.mark.parametrize(
    "body",
    [
        r"Buses should not be free.\par Keep the \'a32 fare.\par",
        "Buses should not be free.\\\n\\\nKeep the £2 fare.",
        r"\trowd Buses should not be free.\cell Keep the \u163?2 fare.\cell\row",
        r"Buses should not\page be {\deleted\revauthdel1 all }free.\par Keep the £2 fare.",
        r"Buses should \strike ever \strike0 not be {\v so }free.\par Keep the £2 fare.",
        rf"Buses {LINK % 'should not'} be free.\par Keep the {LINK % '£2'} fare.",
        r"Buses should not be free.\par{\pict " + "0f" * 900 + "}Keep the £2 fare.",
        r"\pard\dropcapli3\dropcapt1{\fs99 B\par }\pard uses should not be free.\par "
        r"Keep the £2 fare.",
    ],
    ids=["Word", "TextEdit", "table", "deleted", "struck", "links", "picture", "drop cap"],
)
def test_the_words_that_a_reader_sees(body):
    assert read(body) == read(body, "a.doc") == "Buses should not be free.\n\nKeep the £2 fare."


def test_a_file_that_was_saved_again_as_utf16():
    assert article_from_bytes(rf"{HEAD}Café.\par}}".encode("utf-16"), "a.rtf").text == "Café."


def test_an_emoji_is_one_character():
    assert read(r"Yes \u-10179?\u-9139?") == "Yes 👍"


def test_a_damaged_file_is_named():
    with pytest.raises(InputError, match="damaged RTF"):
        read(r"Fares \u99999999?")
