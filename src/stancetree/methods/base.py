"""What the detector asks of a method."""

from typing import Protocol

from stancetree.records.document import Document
from stancetree.records.result import Result


class Method(Protocol):
    def explain(self, claim: str, document: Document, *, sentences: int) -> Result:
        """Judge one pair, quoting at most `sentences` passages a side.

        The detector has already checked that both are within the limits and hold some words, and
        afterwards adds the warnings that every method shares.
        """
