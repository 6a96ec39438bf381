"""An RTF file's paragraphs, by striprtf."""

import re

from striprtf.striprtf import rtf_to_text

from stancetree.errors import InputError
from stancetree.readers.formats.blocks import Block

MOST_MARKUP = 20_000_000  # striprtf takes a character at a time
_PICTURE = re.compile(r"[0-9a-fA-F\r\n]{500,}")
# striprtf would read deleted, hidden and struck-out words, and put a link's address in the text.
_EDITS = {
    r"(?<!\\)\\(deleted|v|striked?)1?(?![a-z\d])(?:(?!\\\1[0]|\\plain)(?:\\[\\{}]|[^{}]))*+": "",
    r"\\field\{": r"\\field {",
    # A drop cap is a paragraph of its own.
    r"(?s)(?<!\\)\\dropcapt[12]((?:(?!\\dropcapt).){0,2000}?)\\par\b ?": r"\\dropcapt0\1{}",
    r"(?<!\\)\\(?:par\b|cell\b|[\r\n])": r"\\sect ",
    r"(?<!\\)\\page\b": r"\\tab",
}


def rtf_blocks(data: bytes, name: str) -> list[Block]:
    markup = _PICTURE.sub("", data.decode("utf-8", "surrogateescape"))
    if len(markup) > MOST_MARKUP:
        raise InputError(f"{name} is over the limit of 20 MB of RTF text.", "file_too_large")
    # Bytes that are not UTF-8 are left to the file's own code page.
    markup = re.sub(r"[\udc80-\udcff]", lambda raw: f"\\'{ord(raw[0]) % 256:x}", markup)
    for pattern, replacement in _EDITS.items():
        markup = re.sub(pattern, replacement, markup)
    try:
        text = rtf_to_text(markup, errors="replace")
    except (LookupError, TypeError, ValueError, OverflowError) as error:
        raise InputError(f"{name} is a damaged RTF file.", "bad_file") from error
    # RTF writes an emoji as two halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = re.sub(r"[ \t]+", " ", text.replace("\xad", ""))
    return [Block(paragraph.strip()) for paragraph in text.split("\n\n")]
