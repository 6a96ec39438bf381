"""A saved email's message. What it quotes from earlier ones is someone else's."""

import re
from email import message_from_bytes, policy
from email.message import EmailMessage
from itertools import groupby

from w3lib.encoding import resolve_encoding

from stancetree.errors import InputError
from stancetree.readers.files import decode
from stancetree.readers.formats.blocks import Block, as_document
from stancetree.readers.formats.kinds import with_line_feeds
from stancetree.readers.formats.markup import shown_blocks
from stancetree.records.document import Document
from stancetree.records.result import Notice, Source

_MARKS = re.compile(r"^(?:>[ \t]?)+")
# Outlook marks nothing, and puts the earlier message under its header.
_EARLIER = re.compile(r"(?is)-+ ?Original Message ?-+|[_\s]*From: .{1,200}\sSent: ")
_NEXT_IN_A_MAILBOX = re.compile(rb"\n\nFrom .*\d\n[\w-]+:")
_FORWARDED = re.compile(r"(?i)fwd?:")
# Python decodes nothing if spaces follow the encoding's name, and keeps a soft break before them.
_PADDED = re.compile(rb"(?im)(quoted-printable|base64|=)[ \t]++$")


def read_mail(data: bytes, name: str) -> Document:
    if data.startswith(b"From ") and _NEXT_IN_A_MAILBOX.search(with_line_feeds(data)):
        raise InputError(f"{name} holds several emails. Save each as an .eml.", "many_articles")
    try:
        mail = _parsed(data)
        blocks, subject, sent = _body(mail, name), str(mail["Subject"] or ""), mail["Date"]
        addresses = mail["From"].addresses if mail["From"] else ()
        senders = [one.display_name or one.addr_spec for one in addresses]
        attached = [
            part.get_filename() or part.get_content_type()
            for part in mail.iter_attachments()
            if part.get_content_maintype() != "image"
        ]
    except (AttributeError, IndexError, RecursionError) as error:
        raise InputError(f"{name} is a damaged email.", "bad_file") from error
    if not _FORWARDED.match(subject):
        starts = (n for n, block in enumerate(blocks) if _EARLIER.match(block.text))
        first = next(starts, len(blocks))
        blocks[first:] = [Block(block.text, -1) for block in blocks[first:]]
    advice = f"The email's attachments were not read: {', '.join(attached)}. Save one to read it."
    if attached and not any(block.text for block in blocks):
        raise InputError(f"{name} has no message. {advice}", "no_article")
    date = sent.datetime.date().isoformat() if sent and sent.datetime else None
    source = Source(None, subject, "; ".join(senders), date)
    return as_document(blocks, source, *[Notice("text_left_out", advice)] * bool(attached))


def mail_blocks(data: bytes, name: str) -> list[Block]:
    return _body(_parsed(data), name)


def _parsed(data: bytes) -> EmailMessage:
    tidy = _PADDED.sub(rb"\1", with_line_feeds(data.lstrip()))
    return message_from_bytes(tidy, policy=policy.default)


def _body(mail: EmailMessage, name: str) -> list[Block]:
    if (body := mail.get_body(("html", "plain"))) is None:
        return []
    data = body.get_payload(decode=True)
    assert isinstance(data, bytes)
    text = decode(data, name, resolve_encoding(body.get_content_charset("")))
    if body.get_content_subtype() == "html":
        return shown_blocks(text, name)
    if str(body.get_param("format")).lower() == "flowed":
        kept = "" if str(body.get_param("delsp")).lower() == "yes" else " "
        text = re.sub(r"(?<=[^\s>])(?<!--) \n(?:>+ ?)?(?=\S)", kept, text)
    return [
        Block(paragraph.strip(), is_quoted)
        for is_quoted, lines in groupby(text.splitlines(), lambda line: line.startswith(">"))
        for paragraph in re.split(r"\n\s*\n", "\n".join(_MARKS.sub("", line) for line in lines))
    ]
