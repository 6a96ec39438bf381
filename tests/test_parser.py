import pytest

from stancetree import InputError, Parser, examples
from stancetree.models.parser import model as discourse
from stancetree.text.sentences import split_sentences

pytestmark = pytest.mark.models


@pytest.fixture(scope="module")
def parser():
    return Parser()


def assert_well_formed(parse):
    assert "".join("".join(parse.texts()).split()) == "".join(parse.text.split())
    assert all(text and text == text.strip() for text in parse.texts())
    assert len(parse.tree.joins) == len(parse.edus) - 1
    subtrees = {(parse.edus[j.start].start, parse.edus[j.end - 1].end) for j in parse.tree.joins}
    assert set(parse.spans("sentence")) <= subtrees | set(parse.spans())
    assert len(parse.dependencies("sentence")) == len(parse.sentences)


@pytest.mark.parametrize(
    ("edus", "relation"),
    [
        (["Although the plan is costly,", "it will save lives."], "concession"),
        (["The minister said", "that taxes would rise."], "attribution"),
        (["If it rains tomorrow,", "we will stay at home."], "contingency"),
    ],
)
def test_plain_clauses(parser, edus, relation):
    parse = parser.parse(" ".join(edus))
    assert parse.texts() == edus
    assert [(link.parent, link.relation) for link in parse.dependencies()] == [
        (1, relation),
        (None, None),
    ]


@pytest.mark.parametrize(
    "text",
    [
        examples.free_buses(),
        "One",
        "It rained.Then it snowed, which was odd.\r\n\r\n\u200b\n\n* * *\n\n\x01\x02",
        "[CLS] \ud800 他说，我们走吧。 cafe\u0301 🙂, because 한국어 is here",
        "x" * 1500,
    ],
    ids=["op-ed", "one word", "scraps", "scripts", "no spaces"],
)
def test_every_character_is_in_one_unit_and_every_sentence_is_a_subtree(parser, text):
    parse = parser.parse(text)
    assert (parse.text, parse.sentences) == (text, split_sentences(text))
    assert_well_formed(parse)


def test_given_edus_are_kept_and_give_the_same_tree(parser):
    raw = parser.parse("Although it rained, we went out.\n\nNobody minded, because it was warm.")
    lines = raw.texts()
    assert parser.parse_edus([*lines[:2], "", *lines[2:]]) == raw
    odd = ["\u200b", "Two. Sentences", "\x01", "in one", "\u200b"]
    assert parser.parse_edus(odd).texts() == odd


@pytest.mark.parametrize("unit", [["Yes."], ["and on"], ["Yes.", ""], ["If so,", "we go."]])
def test_a_long_text_is_parsed_in_sections(parser, monkeypatch, unit):
    monkeypatch.setattr(discourse, "LONGEST_SECTION", 16)
    monkeypatch.setattr(discourse, "_PASSAGE_TOKENS", 50)
    parse = parser.parse_edus(unit * 70)
    assert_well_formed(parse)
    wide = [join for join in parse.tree.joins if join.end - join.start > 16]
    assert {join.relation for join in wide} == {"joint"}
    assert all(min(j.split - j.start, j.end - j.split) >= (j.end - j.start) // 5 for j in wide)


@pytest.mark.parametrize(
    ("edus", "message"),
    [([], "empty"), ("a text", "as a list"), (["a", None], "EDU 2"), (["a " * 6000], "Line 1")],
)
def test_bad_edus_are_refused(parser, edus, message):
    with pytest.raises(InputError, match=message):
        parser.parse_edus(edus)
