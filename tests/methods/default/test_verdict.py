"""How scripted answers of the encoder become a verdict, voices and quotations."""

import json
from dataclasses import replace

import numpy as np
import pytest
from reading_stand_ins import article_of

from stancetree import Result
from stancetree.evidence.calibration import Calibration
from stancetree.methods.default.reading import Reading
from stancetree.methods.default.verdict import judge

EAGER = Calibration({"intercept": 0, "most_topical": 2}, {"intercept": 5}, slope=2, damping=0)
TEXT = "Ann Lee said fares must go. Bo Ray said they must stay. Cy Poe said it rained. I agree."
NAMES = ("Ann Lee", "Bo Ray", "Cy Poe")
# The side voiced (pro, none, con), then held, quotable, sided and topical.
PRO, CON, ASIDE = [4, 0, 0, 4, 0, 4, 4], [0, 0, 4, 4, 0, 4, 4], [0, 6, 0, 0, -3, 0, -4]


def reading_of(*logits, speakers=(0, 1, 2, None)):
    article = article_of(TEXT, speakers=list(speakers), names=NAMES)
    read = list(range(len(logits)))
    return Reading(article, np.full(4, 0.5, np.float32), read, np.array(logits, np.float32))


def judged(reading):
    return judge("Buses should be free", reading, EAGER, sentences=3, model={})


def test_each_voice_has_its_own_side_and_none_of_them_is_the_authors():
    result = judged(reading_of(PRO, CON, ASIDE))
    assert (result.stance, result.log_odds) == ("neutral", 0)
    found = [
        (voice.name, voice.stance, [q.unit for q in voice.evidence]) for voice in result.voices
    ]
    assert found == [("Ann Lee", "pro", [0]), ("Bo Ray", "con", [1]), ("Cy Poe", "unrelated", [])]
    assert [quotation.speaker for quotation in result.evidence[:2]] == ["Ann Lee", "Bo Ray"]
    assert [unit.speaker for unit in result.units] == [0, 1, 2, None]  # the last was not read
    assert Result.from_dict(json.loads(json.dumps(result.to_dict()))) == result


def test_a_side_is_shown_by_the_authors_own_words_however_quotable_a_source_is():
    result = judged(reading_of([*PRO[:4], 9, *PRO[5:]], CON, ASIDE, PRO))
    assert result.stance == "pro"
    assert [(q.text, q.speaker) for q in result.evidence] == [("I agree.", None)]
    assert [q.speaker for q in result.counter_evidence] == ["Bo Ray"]
    assert result.units[3].prominence == 1


def test_a_voices_sentences_add_up_by_dempsters_rule():
    faint = [1, 0.8, -3, *PRO[3:]]
    once = judged(reading_of(faint, ASIDE, speakers=(0, 0, 2, None))).voices[0]
    twice = judged(reading_of(faint, faint, speakers=(0, 0, 2, None))).voices[0]
    assert twice.belief["pro"] == pytest.approx(1 - (1 - once.belief["pro"]) ** 2, abs=0.01)


def test_a_voices_asides_do_not_outvote_its_main_statement():
    aside = [*CON[:4], -3, *CON[5:]]
    reading = reading_of(PRO, aside, aside, speakers=(0, 0, 0, None))
    assert judged(reading).voices[0].stance == "pro"


def test_nobody_speaks_on_the_claim_in_an_unrelated_article():
    result = judged(reading_of([*PRO[:6], -1], ASIDE, ASIDE))
    assert {result.stance, *(voice.stance for voice in result.voices)} == {"unrelated"}


def test_a_model_that_was_trained_without_the_tagger_is_not_discounted_by_it():
    reading = replace(reading_of(PRO, ASIDE), discounts_attribution=False)
    assert judged(reading).stance == "pro"


def test_an_aside_after_a_short_text_lowers_no_signal_of_relatedness():
    alone = replace(reading_of(PRO, CON), on_subject=2).signals
    padded = replace(reading_of(PRO, CON, ASIDE, ASIDE), on_subject=4).signals
    assert (padded.length, padded.most_topical) == (alone.length, alone.most_topical)
    assert padded.voicing >= alone.voicing


def test_length_counts_only_as_far_as_the_articles_that_calibration_saw():
    usual, long, book = (
        replace(reading_of(PRO), on_subject=count).signals.length for count in (20, 200, 20_000)
    )
    assert usual < long == book
