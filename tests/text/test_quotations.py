import pytest

from stancetree.text.paragraphs import split_paragraphs
from stancetree.text.quotations import embedded_posts, quotations, transcript_turns


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ('"No," he said. "Never."', ['"No,"', '"Never."']),
        ("He said: “One.\n\n“Two.” So be it.", ["“One.\n\n“Two.”"]),
        ("‘It isn’t so. We lost,’ he said.", ["‘It isn’t so. We lost,’"]),
        ("''It isn't so,'' he said. ''Not 'free.'''", ["''It isn't so,''", "''Not 'free.'''"]),
        ("``No,'' he said. ‘‘Never.’’", ["``No,''", "‘‘Never.’’"]),
        ("''One.\n\n''Two,'' he said.", ["''One.\n\n''Two,''"]),
        ("The '90s were the voters' years.", []),
        ("“One, he said.\n\nThe vote is today.", []),
        ("“One, he said. “Two,” she said.", []),
    ],
)
def test_only_quotations_with_sure_ends_are_found(text, quoted):
    assert [text[a:b] for a, b in quotations(text, split_paragraphs(text))] == quoted


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("ANN LEE, HOST: Why?\n\nRAY (R): It pays.", ["ANN LEE", "RAY"]),
        ("Lee: Why?\n\nRay: It pays.\n\nLee: How?\n\nRay: Tolls.", ["Lee", "Ray"] * 2),
        ("Q: Why?\n\nRAY: It pays.", ["RAY"]),
        ("DAYTON: The toll rose.\n\nREAD MORE: Tolls rise.", []),
        ("Ann Lee: Tolls are fair\n\nLee: They pay for roads\n\nI back them.", []),
        ("ANN LEE: Why?\n\nTOM LEE: It pays.", ["ANN LEE", "TOM LEE"]),
        ("MYTH: It pays.\n\nFACT: It does not.", []),
    ],
)
def test_a_transcript_needs_speakers_who_take_turns(text, labels):
    turns = transcript_turns(text, split_paragraphs(text))
    assert [text[a:b] for _, (a, b) in turns] == labels


def test_a_post_with_no_words_does_not_take_the_line_that_presents_it():
    text = "Look at this:\n— Ann Lee (@lee) May 3, 2019"
    assert [span for span, _ in embedded_posts(text)] == [(text.index("—"), len(text))]


def test_a_signature_with_no_line_break_above_does_not_take_the_authors_words():
    text = "I back the toll. It pays. Vote no! — Ann Lee (@lee) May 3, 2019"
    assert [span for span, _ in embedded_posts(text)] == [(text.index("—"), len(text))]
