"""A checkpoint's tokenizer, made safe for users' text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from stancetree.runtime import hub
from stancetree.runtime.hub import BaseModel

_UNREADABLE = re.compile(r"[\s\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class Tokens:
    """Token ids, with no special token among them, and each one's span in the text."""

    ids: list[int]
    offsets: list[tuple[int, int]]


class Tokenizer:
    def __init__(self, model: BaseModel) -> None:
        import tokenizers

        self._tokenizer = tokenizers.Tokenizer.from_file(
            str(hub.checkpoint_file(model, "tokenizer.json"))
        )
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        ids = {token.content: i for i, token in self._tokenizer.get_added_tokens_decoder().items()}
        self.cls: int = ids["[CLS]"]
        self.sep: int = ids["[SEP]"]
        self._unknown: int = ids["[UNK]"]
        self._special = set(ids.values())

    def encode(self, texts: Sequence[str]) -> list[Tokens]:
        """Encode texts whole. A literal `[CLS]` or `[SEP]` in one becomes the unknown token."""
        encodings = (
            self._tokenizer.encode(_UNREADABLE.sub(" ", text), add_special_tokens=False)
            for text in texts
        )
        return [
            Tokens([self._unknown if i in self._special else i for i in found.ids], found.offsets)
            for found in encodings
        ]
