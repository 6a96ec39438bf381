import random
import re
from itertools import pairwise

import pytest

from stancetree.models.speakers.attribution import attribute
from stancetree.models.speakers.tagger import Tags
from stancetree.text.sentences import split_sentences, squeeze

AUTHOR = "the author"


def attributed(marked, blocks=()):
    """Tag as a naive tagger would: {sources} are in braces, and quotation marks point back."""
    text = re.sub("[{}]", "", marked)
    cited = [
        (found.start() - 2 * n, found.end() - 2 * n - 2)
        for n, found in enumerate(re.finditer(r"\{.*?\}", marked))
    ]
    sentences, tags = split_sentences(text), Tags(cited=cited)
    for sentence in sentences:
        own = [span for span in cited if sentence.start <= span[0] < sentence.end]
        earlier = [span for span in cited if span[0] < sentence.start]
        is_quoted = re.search("[“”]", text[sentence.start : sentence.end])
        tags.attributed.append(0.9 if own or is_quoted else 0.1)
        tags.sources.append(next(iter(own or earlier[-1:]), None))
    spans = [(text.index(block), text.index(block) + len(block)) for block in blocks]
    return attribute(text, sentences, tags, spans)


def names(marked, blocks=()):
    found = attributed(marked, blocks)
    return [AUTHOR if own is None else found.cited[own].name for own in found.speakers]


def test_title_surname_role_and_pronoun_are_one_voice_under_the_fullest_name():
    found = attributed(
        "{Gov. Dale Orrin} backs the toll. {Orrin} says it pays. {Ann Lee} says no. "
        "{The governor} says she errs. “It pays,” {he} said."
    )
    assert [voice.name for voice in found.cited] == ["Gov. Dale Orrin", "Ann Lee"]
    assert found.speakers == [0, 0, 1, 0, 0]


@pytest.mark.parametrize(
    ("marked", "name"),
    [
        # Names
        ("Brent Ray III runs it. {Ray} says no.", "Brent Ray III"),
        ("{former secretary of state Mary Voss} spoke. {Voss} says no.", "Mary Voss"),
        ("{While Tom Ray} says no, we wait.", "Tom Ray"),
        ("No, said {a spokesman for Gov. Dale Orrin}.", "a spokesman for Gov. Dale Orrin"),
        ("No, said {a spokesman for Orrin, Xavi Roca}.", "Xavi Roca"),
        ("They grow rice, like Tom Rice. {Rice} says no.", "Tom Rice"),
        ("Despite Ray, it passed. {Ray} says no.", "Ray"),
        ("Debating Ray is hard. {Ray} says no.", "Ray"),
        ("Irving Ray runs it. {Ray} says no.", "Irving Ray"),
        # One surname
        (f"Tom Ray leads Team Ray. {'It is late. ' * 40}{{Ray}} says no.", "Tom Ray"),
        ("Tom Ray met Xavi Ray. {Ray} says no.", "Ray"),
        ("Ray is back. We met Team Ray. Tom Ray came. {Ray} says no.", "Ray"),
        ("{Ann Lee} says yes. {Tom Lee} says no. {Mrs. Lee} insists.", "Ann Lee"),
        ("{Ann Lee} says yes. {Tom Lee} says no. {Lee} insists.", "Lee"),
        ("{Sen. Kim Lee} says yes. {Gov. Pat Lee} says no. {Sen. Lee} insists.", "Sen. Kim Lee"),
        ("{His son Tom Ray} says yes. {President Ray} says no.", "President Ray"),
        ("{Tom Ray Jr.} says yes. {Tom Ray} says no.", "Tom Ray"),
        (
            "It is late. {President Ray} says no. Eric Ray was away. {President Ray} insists.",
            "President Ray",
        ),
        # Pronouns
        ("{Tom Ray} says yes. Paul Voss disagrees. “No,” {he} said.", "Paul Voss"),
        ("{Tom Ray} says yes. Ann Lee disagrees. “Yes,” {he} said.", "Tom Ray"),
        ("{Tom Ray} says yes. The plan angered Paul Voss. “No,” {he} said.", None),
        ("{Tom Ray} says that Paul Voss errs. “Yes,” {he} said.", "Tom Ray"),
        ("{Tom Ray} says yes. “No,” {she} said.", None),
        ("{Ann Lee} says yes. A spokeswoman came out. “No,” {she} said.", "A spokeswoman"),
        ("{Acme} says yes. “No,” {he} said.", None),
        ("{Xavi Roca} says yes. {It} says no.", None),
        ("{Economists} say yes. {They} add that it pays.", "Economists"),
        ("{Jones} says yes. {They} say no.", None),
        ("Ann Peters spoke. {Peters} says yes. {They} say no.", None),
        ("{Tom Ray} said that {Paul Voss} hopes so. “Yes,” {he} said.", "Tom Ray"),
        ("{Ann Lee} says yes.\n\nMary Voss at the toll\n\n“Yes,” {she} said.", "Ann Lee"),
        # A quotation with no source of its own
        ("{Tom Ray} says yes. “It pays.”", "Tom Ray"),
        ("{Tom Ray} says yes. Then came Paul Voss. “It fails.”", None),
        ("{Tom Ray} says yes. Paul Voss was blunt:\n\n“It fails.”", "Paul Voss"),
        # Roles, institutions and polls
        ("{Former Gov. Tom Ray} says yes. {The governor} says no.", "The governor"),
        ("{Vice President Tom Ray} says yes. {The president} says no.", "The president"),
        ("{Tom Ray} says yes. {The Ohio senator} says it pays.", "Tom Ray"),
        ("{Tom Ray} met Paul Voss. {The Ohio senator} says no.", "The Ohio senator"),
        ("{Gov. Tom Ray} says yes. {The Ohio senator} says no.", "The Ohio senator"),
        ("{Tom Ray} says yes. {The city auditor} says no.", "The city auditor"),
        ("The Federal Toll Agency met. {The FTA} says no.", "The Federal Toll Agency"),
        ("{The Toll Times} says yes. {Ann Lee} agrees. {The Times} says no.", "The Toll Times"),
        ("{The Ohio Tribune} says yes. {Ohio} says no.", "Ohio"),
        ("A new Acme poll is out. {The poll} found support. {It} found doubt.", "A new Acme poll"),
        (
            "{An Acme poll} says yes. {A Zenith poll} says no. {The Acme poll} is firm.",
            "An Acme poll",
        ),
        ("{An editorial} says yes. {It} adds that it pays.", "An editorial"),
        ("{A newsletter} says yes. “No,” {he} said.", None),
        ("{An executive} says yes. “No,” {he} said.", "An executive"),
        ("{Some} say no.", None),
        ("{I} think not.", AUTHOR),
    ],
)
def test_the_last_sentence_has_the_right_name_or_none(marked, name):
    assert names(marked)[-1] == name


def test_a_surname_that_two_people_share_is_listed_once():
    found = attributed("Tom Lee met Paul Lee. {Lee} says no. {Lee} said he left.")
    assert [voice.name for voice in found.cited] == ["Lee"]


def test_a_headline_in_title_case_takes_its_names_from_the_body():
    marked = "{Ray} Slams Paul Voss Over Tolls\n\n{Sen. Tom Ray} says no. “No,” {he} said."
    assert names(marked) == ["Sen. Tom Ray"] * 3


def test_a_full_name_in_a_headline_introduces_the_surname_below_it():
    body = "{Ray} says no. {Ray} insists. {Ray} left."
    assert names(f"{{Xavi Ray}} Slams Higher Tolls\n\n{body}") == ["Xavi Ray"] * 4
    assert names(f"It is late. {body} Eric Ray was away. {{Ray}} says so.")[-1] == "Ray"


def test_a_quotation_over_paragraphs_has_one_speaker_whoever_is_cited_in_it():
    marked = (
        "{Ann Lee} says yes.\n\n“It fails. {I} know it.\n\n“{Paul Voss} says so. It must end,” "
        "{Tom Ray} said. “Now,” {he} added."
    )
    assert names(marked) == ["Ann Lee"] + ["Tom Ray"] * 5


def test_a_block_quotation_takes_the_source_that_introduces_it():
    block = "{I} oppose it. {Paul Voss} is wrong."
    plain = re.sub("[{}]", "", block)
    assert names(f"{{Ann Lee}} wrote:\n\n{block}\n\nSo be it.", [plain]) == ["Ann Lee"] * 3 + [
        AUTHOR
    ]
    assert names(f"Here is Ann Lee:\n\n> {block}\n\n> It must end.")[1:] == ["Ann Lee"] * 3
    assert names(f"{{Ann Lee}} says yes. A sign on Tom Ray reads:\n\n> {block}")[2:] == [None] * 2


def test_an_embedded_post_belongs_to_whoever_signs_it():
    marked = "{Tom Ray} says yes.\n\n{I} say no!\n\n— Ann Lee (@lee) May 3, 2019"
    assert names(marked) == ["Tom Ray", "Ann Lee", "Ann Lee"]


def test_a_repeated_signature_that_was_left_out_is_the_same_voice():
    signature = "\n\n— Ann Lee (@lee) May 3, 2019\n\n"
    text = f"She wrote:\n\nVote no!{signature}Tell your friends.{signature}"
    sentences = split_sentences(text)[:-1]
    found = attribute(text, sentences, Tags([0.1] * 4, [None] * 4))
    assert [voice.name for voice in found.cited] == ["Ann Lee"]


def test_each_turn_of_a_transcript_belongs_to_its_label():
    marked = "We met Tom Ray.\n\nLEE: Why?\n\nRAY: {I} like it.\n\nIt pays.\n\nLEE: It does not."
    assert names(marked) == [AUTHOR, "LEE", "Tom Ray", "Tom Ray", "LEE"]


def test_a_stray_source_that_owns_no_sentence_is_no_voice():
    text = "Here it rains. Both left."
    tags = Tags([0.1, 0.1], [(0, 4), (15, 19)], [(0, 4), (15, 19)])
    assert attribute(text, split_sentences(text), tags).cited == []


def test_plain_words_do_not_take_a_source_from_another_paragraph():
    text = "Tom Ray says no.\n\nFears are growing."
    found = attribute(text, split_sentences(text), Tags([0.9, 0.9], [(0, 7), (0, 7)], [(0, 7)]))
    assert [found.cited[own].name for own in found.speakers] == ["Tom Ray", None]


def test_a_portfolio_of_two_words_is_no_part_of_the_name():
    marked = "{Secretary of Homeland Security Xavi Roca} spoke. {Xavi Roca} left."
    assert len(attributed(marked).cited) == 1


def test_an_official_titled_with_an_institution_is_the_person():
    assert len(attributed("{Department of Tolls Secretary Ann Lee} spoke. {Lee} left.").cited) == 1


PIECES = [
    "Gov.",
    "Tom",
    "Ray",
    "Ann Lee",
    "Jr.",
    "III",
    "he",
    "she",
    "it",
    "who",
    "I",
    "the",
    "The",
    "a",
    "poll",
    "governor",
    "said",
    "Secretary of",
    "of",
    "de",
    "U.S.",
    "CBO",
    "Toll Times",
    "'s",
    "’",
    "‘",
    "“",
    "”",
    '"',
    "«",
    ",",
    ".",
    ":",
    "(",
    "/",
    "—",
    "\n",
    "\n\n",
    "\n> ",
    "\nRAY:",
    "\nQ:",
    "İ",
    "ß",
    "名",
    "�",
    "_",
    "7",
    "— Bo (@bo) May 3, 2019",
]


@pytest.mark.parametrize("seed", range(8))
def test_any_text_with_any_tags_gives_well_formed_voices(seed):
    rng = random.Random(seed)
    for _ in range(40):
        pieces = rng.choices(PIECES, k=rng.randrange(70))
        text = "".join(piece + rng.choice(["", " ", " ", " "]) for piece in pieces)
        sentences = split_sentences(text)
        starts = [rng.randrange(own.start, own.end) for own in sentences * 2]
        spans = [(at, min(len(text), at + rng.randint(1, 25))) for at in starts]
        tags = Tags(
            [rng.random() for _ in sentences],
            [rng.choice([*spans, None]) for _ in sentences],
            spans[::2],
        )
        found = attribute(text, sentences, tags, spans[: rng.randrange(2)])

        assert len(found.speakers) == len(sentences)
        for chance, speaker in zip(found.chances, found.speakers, strict=True):
            assert speaker in (range(len(found.cited)) if chance > 0.5 else [None])
        for voice in found.cited:
            assert all(0 <= start < end <= len(text) for start, end in voice.mentions)
            assert voice.name in [None, *(squeeze(text[a:b]) for a, b in voice.mentions)]
        firsts = [voice.mentions[0] for voice in found.cited if voice.mentions]
        assert all(one <= other for one, other in pairwise(firsts))
