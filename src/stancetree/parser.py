"""The discourse parser's public entry point."""

from collections.abc import Iterable, Sequence

from stancetree.discourse.document import Discourse, Edu
from stancetree.discourse.units import group_edus, join_edus
from stancetree.errors import InputError
from stancetree.text.limits import check_article
from stancetree.text.sentences import Sentence, split_sentences

LONGEST_EDU = 10_000


class Parser:
    """Builds the Rhetorical Structure Theory tree of English text. Its models are loaded once."""

    def __init__(self) -> None:
        # Imported here, since NumPy alone would be a fifth of the time that `--help` takes.
        from stancetree.models.parser.model import DiscourseModel
        from stancetree.models.relevance import Embedder

        self._embedder = Embedder()
        self._model = DiscourseModel()

    def parse(self, text: str) -> Discourse:
        """Cut raw text into elementary discourse units (EDUs), and build the tree over them."""
        check_article(text)
        return self._parse(text, split_sentences(text))

    def parse_edus(self, edus: Iterable[str]) -> Discourse:
        """Build the tree over EDUs that are already cut. A blank one marks a paragraph break.

        The result's `text` is the EDUs joined by spaces, with a blank line between paragraphs.
        """
        if isinstance(edus, str):
            raise InputError("Give the EDUs as a list, such as text.splitlines().", "bad_article")
        text, spans = join_edus(_checked(edu, number) for number, edu in enumerate(edus, start=1))
        check_article(text)
        return self._parse(text, *group_edus(text, spans))

    def _parse(
        self, text: str, sentences: Sequence[Sentence], edus: Sequence[Edu] | None = None
    ) -> Discourse:
        encoded = self._embedder.encode([text[s.start : s.end] for s in sentences])
        return self._model.parse(text, sentences, encoded, edus=edus)


def _checked(edu: object, number: int) -> str:
    if not isinstance(edu, str):
        raise InputError(f"EDU {number} must be text, not {type(edu).__name__}.", "bad_article")
    if len(edu) > LONGEST_EDU:
        raise InputError(
            f"Line {number} has {len(edu):,} characters, over the limit of {LONGEST_EDU:,} for "
            "one EDU. Put each EDU on its own line, or parse this as raw text.",
            "edu_too_long",
        )
    return edu
