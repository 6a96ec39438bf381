import re
from email.message import EmailMessage

import pytest

from stancetree import InputError
from stancetree.readers.articles import article_from_bytes
from stancetree.records.result import Source

OWN = "Buses shouldn’t be free, however often the council says that the town can well afford it."


def mail(body, subject="Fares", **options):
    message = EmailMessage()
    message["From"], message["Subject"] = "Zoë Lee <zoe@example.org>", subject
    message["Date"] = "Tue, 05 Mar 2024 08:00:00 +0000"
    message.set_content(body, **options)
    return message


def read(message, name="a.eml"):
    return article_from_bytes(bytes(message), name)


def quoted(document):
    return [document.text[start:end] for start, end in document.quoted]


@pytest.mark.parametrize("cte", ["quoted-printable", "base64", "8bit"])
@pytest.mark.parametrize("charset", ["utf-8", "windows-1252"])
def test_a_message_is_decoded_and_cited_whatever_its_name(cte, charset):
    document = read(mail(OWN, cte=cte, charset=charset), "a.txt")
    assert document.text == OWN
    assert document.source == Source("a.txt", "Fares", "Zoë Lee", "2024-03-05", 16)


@pytest.mark.parametrize(
    ("body", "options"),
    [
        (f"Al wrote:\n> Scrap the \n> fares.\n>\n>> Now.\n{OWN}", {"params": {"format": "flowed"}}),
        (
            f"Al wrote:<blockquote>Scrap the fares.<p>Now.</p></blockquote>{OWN}",
            {"subtype": "html"},
        ),
    ],
)
def test_a_reply_marks_what_it_quotes(body, options):
    document = read(mail(body, **options))
    assert document.text == f"Al wrote:\n\nScrap the fares.\n\nNow.\n\n{OWN}"
    assert quoted(document) == ["Scrap the fares.\n\nNow."]


def test_all_under_outlooks_header_is_quoted_unless_it_is_forwarded():
    earlier = "From: Al\nSent: Monday\n\nScrap the fares."
    assert quoted(read(mail(f"{OWN}\n\n{earlier}", "RE: Fares"))) == [earlier]
    assert quoted(read(mail(f"{OWN}\n\n{earlier}", "FW: Fares"))) == []


def test_an_attachment_is_named():
    covered, bare = mail("My letter is attached."), mail("")
    for message in (covered, bare):
        message.add_attachment(b"%PDF-", "application", "pdf", filename="letter.pdf")
    assert "letter.pdf" in read(covered).warnings[0].message
    with pytest.raises(InputError, match=r"letter\.pdf"):
        read(bare)


def test_a_memo_is_plain_text():
    memo = f"From: zoe@example.org\nTo: The editor\n\n{OWN}"
    assert article_from_bytes(memo.encode(), "a.txt").text == memo


@pytest.mark.parametrize("name", ["a.eml", "a.txt"])
@pytest.mark.parametrize(
    "resave",
    [
        lambda data: data.replace(b"\n", b"\r"),
        lambda data: data.replace(b"\n", b"\r\r\n"),
        lambda data: re.sub(rb"(?<=\S)\n", b" \n", data),
        lambda data: b"\r\n" + data,
        lambda data: b"From - Tue Mar 05 08:00:00 2024\n" + data,
        lambda data: data.decode().encode("utf-16"),
        lambda data: data.partition(b"\n")[2],
    ],
    ids=["CR", "doubled CR", "padded", "blank line", "Thunderbird", "UTF-16", "no sender"],
)
def test_a_message_as_other_programs_save_it(resave, name):
    data = resave(bytes(mail(f"{OWN}\n\nKeep the fares.", cte="quoted-printable")))
    document = article_from_bytes(data, name)
    assert (document.text, document.source.title) == (f"{OWN}\n\nKeep the fares.", "Fares")


def test_a_mailbox_is_not_taken_for_its_first_message():
    entry = b"From - Tue Mar 05 08:00:00 2024\n" + bytes(mail(OWN)) + b"\n"
    with pytest.raises(InputError, match="several emails"):
        article_from_bytes(entry * 2, "Inbox")
