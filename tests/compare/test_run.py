import json
from dataclasses import replace
from itertools import chain, combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from report_stand_ins import (
    ARTICLE,
    CLAIM,
    PairedDetector,
    ScriptedDetector,
    embed_words,
    scripted_comparison,
    scripted_result,
    without_masses,
)

from stancetree import Comparison, InputError, compare_articles
from stancetree.compare.arguments import find_arguments, group_by_reason
from stancetree.records.comparison import Entry
from stancetree.records.document import Document
from stancetree.records.result import Source
from stancetree.render.comparison import comparison_table, render_comparison

STORY = [f"Tram stop {n} opened in year {7 * n} beside house {3 * n + 1}." for n in range(20)]
WHOLE = " ".join(STORY)


@pytest.mark.parametrize(
    ("other", "duplicates"),
    [
        (WHOLE, [None, 0]),
        (WHOLE.upper().replace(". ", "!\n\n"), [None, 0]),
        (f"A new headline\n\n{WHOLE} First printed in the Example Times.", [1, None]),
        (" ".join(STORY[:8]), [None, 0]),
        (WHOLE.replace("stop 1", "halt 1"), [None, 0]),
        (" ".join(STORY[:2]), [None, None]),
        (" ".join(STORY[:6]) + " ".join(f"Reply {n} differs." for n in range(40)), [None, None]),
    ],
    ids=["same", "reset", "wrapped", "trimmed", "edited", "a quotation", "a reply"],
)
def test_copies_count_once_as_their_fullest_version(other, duplicates):
    comparison = scripted_comparison([WHOLE, other])
    assert [entry.duplicate_of for entry in comparison.articles] == duplicates
    assert comparison.counts["distinct"] == comparison.counts["neutral"] == duplicates.count(None)


@pytest.mark.parametrize(
    "letter",
    [f"{WHOLE} It is {{}}.", f"It is {{}}.\n\n{WHOLE}", f"Why {{0}}\n\nIt is {{0}}. {WHOLE}"],
)
def test_form_letters_on_opposite_sides_are_not_copies(letter):
    counts = scripted_comparison([letter.format("good"), letter.format("bad")]).counts
    assert (counts["pro"], counts["con"]) == (1, 1)


@pytest.mark.parametrize(
    "other",
    [
        f"Trams are bad\n\n{WHOLE}",
        f"Are trams bad?\n{WHOLE}",
        f"Opinion\r\n\r\nTrams are bad for the U.S.\r\n\r\nBy Ann Lee\r\n\r\n{WHOLE}",
        f"Trams are bad!\n\n{' '.join(STORY[:12])} First printed in the Example Times.",
        Document(f"Trams are bad.\n\n{WHOLE}", Source(title="Trams are bad")),
    ],
    ids=["plain", "one line break", "kicker and byline", "trimmed", "declared"],
)
def test_one_body_under_opposite_headlines_counts_once(other):
    comparison = scripted_comparison([f"Trams are good\n\n{WHOLE}", other])
    assert [entry.result.stance for entry in comparison.articles] == ["pro", "con"]
    assert comparison.counts["distinct"] == 1
    assert "(read as " in render_comparison(comparison)


def test_similar_quotations_are_grouped_by_side_and_a_copy_adds_none():
    noisy = "Trams are bad for their screeching wheels."
    texts = [
        "Trams make digging, which is bad.",
        noisy,
        noisy,
        "Those screeching wheels on a tram sound bad.",
        "I find screeching wheels good on a tram.",
    ]
    arguments = scripted_comparison(texts).arguments
    assert [(own.side, {said.article for said in own.quotations}) for own in arguments] == [
        ("con", {1, 3}),
        ("pro", {4}),
        ("con", {0}),
    ]


@given(st.integers(0, 10_000))
def test_a_quotation_is_in_one_argument_with_all_its_repeats(seed):
    chance = np.random.default_rng(seed)
    distinct = chance.normal(size=(8, 16))
    distinct /= np.linalg.norm(distinct, axis=1, keepdims=True)
    drawn = chance.integers(8, size=20)
    groups = group_by_reason(distinct[drawn], claim=distinct[0], alike=0.2)
    assert sorted(chain(*groups)) == list(range(20))
    assert not any({*drawn[one]} & {*drawn[other]} for one, other in combinations(groups, 2))


def test_the_claim_said_again_is_one_argument_and_a_refrain_one_quotation():
    texts = [
        "Trams should return for good. " * 2,
        "Soup is hot. It is good if trams should return.",
    ]
    [argument] = scripted_comparison(texts).arguments
    assert [said.article for said in argument.quotations] == [0, 1]


@pytest.mark.parametrize(
    ("last", "relevance", "quoted_from"),
    [
        ("That is a bad way to think.", 0.1, "Some want"),
        ("Really? Too bad.", 0.1, "Some want"),
        ("They are bad trams.", 0.6, "They"),
        ("The noise would be bad for sleep.", 0.1, "The noise"),
    ],
)
def test_a_retort_is_quoted_with_what_it_answers(last, relevance, quoted_from):
    result = scripted_result(f"A vote is due. Some want trams back in town. {last}")
    result = replace(result, units=[replace(unit, relevance=relevance) for unit in result.units])
    [argument] = find_arguments(CLAIM, {0: result}, embed_words)
    [said] = argument.quotations
    assert said.text == result.text[result.text.index(quoted_from) :]
    assert said.unit == len(result.units) - 1
    header, row = comparison_table(Comparison(CLAIM, [Entry("letter", result)], [argument]))
    assert row[header.index("quotation")] == said.text


def test_without_masses_a_quotation_takes_its_articles_side():
    result = replace(without_masses(scripted_result()), counter_evidence=[])
    arguments = find_arguments(
        CLAIM, {0: result, 1: replace(result, stance="neutral")}, embed_words
    )
    assert {(own.side, said.article) for own in arguments for said in own.quotations} == {
        ("con", 0)
    }


@pytest.mark.usefixtures("word_embedder")
def test_sources_are_read_and_texts_never_taken_for_paths(tmp_path):
    for name in ("b.TXT", "deeper/a.md", ".hidden/c.txt", "~$lock.docx", "photo.png"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("Trams are good.")
    sources = [tmp_path, Document(ARTICLE, Source(title="Noise")), "missing.txt"]
    texts = {"path": str(tmp_path / "b.TXT"), "blank cell": float("nan")}
    entries = compare_articles(CLAIM, sources, texts=texts, detector=ScriptedDetector()).articles
    names = [entry.name.removeprefix(f"{tmp_path}/") for entry in entries]
    assert names == ["b.TXT", "deeper/a.md", "Noise", "missing.txt", "path", "blank cell"]
    assert [entry.error.code for entry in entries if entry.error] == [
        "unreadable_file",
        "bad_article",
    ]
    assert entries[4].result.text == texts["path"]


def test_a_table_is_not_judged_as_one_article(tmp_path):
    (tmp_path / "letters.CSV").write_text("text\nTrams are good.\nTrams are bad.\n")
    with pytest.raises(InputError, match="is a table"):
        compare_articles(CLAIM, tmp_path / "letters.CSV")


@pytest.mark.usefixtures("word_embedder")
def test_a_data_frame_is_refused_and_its_column_is_read():
    frame = pd.DataFrame({"text": ["Trams are good."]})
    with pytest.raises(InputError, match="one column"):
        compare_articles(CLAIM, texts=frame)
    comparison = compare_articles(CLAIM, texts=frame["text"], detector=ScriptedDetector())
    assert comparison.counts["pro"] == 1


def test_no_articles_is_an_error():
    with pytest.raises(InputError, match="no articles"):
        compare_articles(CLAIM, [])


def test_a_comparison_survives_json():
    comparison = scripted_comparison([ARTICLE, ARTICLE, ""])
    assert Comparison.from_dict(json.loads(json.dumps(comparison.to_dict()))) == comparison


@pytest.mark.models
def test_the_real_embedder_groups_by_reason_and_not_by_subject():
    texts = [
        "A tram line would cut air pollution, and that is good.",
        "Shops along a tram line do good business.",
        "Trams give off no exhaust, so our air would be cleaner for good.",
    ]
    arguments = compare_articles(CLAIM, texts=texts, detector=ScriptedDetector()).arguments
    assert [{said.article for said in own.quotations} for own in arguments] == [{0, 2}, {1}]


@pytest.mark.usefixtures("word_embedder")
def test_articles_are_explained_side_by_side_and_listed_in_order():
    texts = ["", "Soup is nice.", "Together, trams are good.", "Together, trams are bad.", "?"]
    entries = compare_articles(CLAIM, texts=texts, detector=PairedDetector()).articles
    assert [own.result and own.result.stance for own in entries] == [
        None,
        "unrelated",
        "pro",
        "con",
        None,
    ]
