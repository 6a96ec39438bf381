"""What counts as a usable claim and article."""

import re

from stancetree.errors import InputError
from stancetree.records.document import Document

LONGEST_CLAIM = 1_000
LONGEST_ARTICLE = 2_000_000
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")


def check_claim(claim: object) -> None:
    _check(claim, "claim")


def check_article(article: object) -> None:
    _check(article.text if isinstance(article, Document) else article, "article")


def check_length(length: int, name: str) -> None:
    limit = LONGEST_CLAIM if name == "claim" else LONGEST_ARTICLE
    if length > limit:
        raise InputError(
            f"The {name} has {length:,} characters, over the limit of {limit:,}.",
            f"{name}_too_long",
        )


def _check(text: object, name: str) -> None:
    if not isinstance(text, str):
        raise InputError(f"The {name} must be text, not {type(text).__name__}.", f"bad_{name}")
    check_length(len(text), name)
    if not _LETTER_OR_DIGIT.search(text):
        reason = "has no words" if text.strip() else "is empty"
        raise InputError(f"The {name} {reason}.", f"empty_{name}")
