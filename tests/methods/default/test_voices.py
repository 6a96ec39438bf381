"""Who says what, and an article's own claims, on the shipped weights."""

import pytest

from stancetree import Detector, Document, InputError
from stancetree.examples import free_buses

pytestmark = pytest.mark.models

CLAIM = "City buses should be free"
STORY = """ALDER FALLS — The city council will vote on Tuesday on a plan to end bus fares.

Mayor Ann Whitlock, who proposed the plan in March, toured the main depot on Friday.

"Free buses would help every family in this city," Whitlock said. "Fares keep people from work."

She said that the money could come from parking fees.

Councilman Bo Ferris said that scrapping fares would be a costly mistake. "It would wreck the \
network," he told reporters.

The buses carried nine million riders last year."""


def test_a_story_is_neutral_and_its_sources_are_not(detector):
    result = detector.explain(CLAIM, STORY)
    assert (result.stance, result.reads_as) == ("neutral", "news")
    sides = {voice.name: voice.stance for voice in result.voices if voice.evidence}
    assert sides.items() >= {"Mayor Ann Whitlock": "pro", "Councilman Bo Ferris": "con"}.items()
    for index, voice in enumerate(result.voices):
        for quotation in voice.evidence:
            assert STORY[quotation.start : quotation.end] == quotation.text
            assert (quotation.speaker, result.units[quotation.unit].speaker) == (voice.name, index)


def test_speakers_do_not_depend_on_the_claim(detector):
    on, off = (detector.explain(claim, STORY) for claim in (CLAIM, "Tea is healthy"))
    assert [unit.speaker for unit in on.units] == [unit.speaker for unit in off.units]
    assert {voice.stance for voice in off.voices} == {"unrelated"}


def test_a_block_quotation_is_not_the_authors_view(detector):
    block = "City buses must be free. Fares are a tax on the poor, and I want them gone."
    text = (
        f"A letter on bus fares reached the council this week.\n\n{block}\n\nA vote is due in May."
    )
    start = text.index(block)
    result = detector.explain(CLAIM, Document(text, quoted=((start, start + len(block)),)))
    assert result.stance == "neutral"
    assert [unit.speaker is not None for unit in result.units] == [False, True, True, False]


def test_a_columns_claims_are_its_authors_own_words(detector):
    text = free_buses()
    claims = detector.find_claims(text)
    assert detector.explain(CLAIM, text).reads_as == "opinion"
    assert any("keep the fares" in claim.text for claim in claims)
    assert [(text[own.start : own.end], own.speaker) for own in claims] == [
        (own.text, None) for own in claims
    ]
    assert len(detector.find_claims(text, count=1)) == 1


def test_an_article_of_questions_and_quotations_asserts_nothing(detector):
    assert detector.find_claims('Should buses be free? "They should be free," Ann Lee said.') == []


def test_bad_options_are_refused(detector):
    with pytest.raises(InputError, match="count must be at least 1"):
        detector.find_claims(STORY, count=0)
    with pytest.raises(InputError, match="selected or all"):
        Detector(read="some")
