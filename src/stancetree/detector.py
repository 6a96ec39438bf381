"""The public entry point: a claim and an article in, an explained verdict out."""

from collections.abc import Iterable, Iterator, Mapping, Set, Sized
from copy import deepcopy
from dataclasses import replace
from importlib import import_module
from importlib.metadata import version
from inspect import signature
from itertools import islice
from pathlib import Path
from typing import Any

from stancetree.errors import InputError
from stancetree.methods.base import Method
from stancetree.readers.paywalls import paywall_warnings
from stancetree.records.document import Document, count_words
from stancetree.records.result import NOT_ENGLISH, Notice, Quotation, Result
from stancetree.runtime.threads import spread
from stancetree.text.language import foreign_parts
from stancetree.text.limits import check_article, check_claim
from stancetree.text.markup import markup_warnings

# Each method is imported when it is chosen, so that none pays for the others' libraries.
METHODS = {"default": "DefaultMethod", "xsd": "XsdMethod", "memnet": "MemnetMethod"}


class Detector:
    """Loads a method's models once, downloading them on first use, and then explains any pair.

    Args:
        method: `default`, `xsd` or `memnet`. Giving a `scorer` implies `xsd`.
        model: `fast` to read fewer sentences, or a folder of trained weights.
        scorer: Someone else's stance model, for `xsd`.
        options: The chosen method's own settings. The default's are `read`, `selected` or `all`;
            `precision`, `int8` or `fp32`; `device`, `cpu` or `cuda`; and `tree=False` or
            `brief=True`, to skip work that changes no verdict.

    Attributes:
        pairs_at_once: How many threads can usefully call `explain` together.
    """

    pairs_at_once = 1

    def __init__(
        self,
        method: str | None = None,
        *,
        model: str | Path | None = None,
        scorer: object = None,
        **options: Any,
    ) -> None:
        if scorer is not None:
            options["scorer"] = scorer
        self._method = _load(method or ("default" if scorer is None else "xsd"), model, options)
        self.pairs_at_once = getattr(self._method, "pairs_at_once", 1)
        self._version = version("stancetree")

    def explain(self, claim: str, article: str | Document, *, sentences: int = 3) -> Result:
        """Say where the author of `article` stands on `claim`, quoting up to `sentences` a side.

        A string is the article itself. For a file or a URL, pass what `read_article` returns.

        Raises:
            InputError: The claim or the article is empty, or past its limit.
        """
        check_claim(claim)
        check_article(article)
        if sentences < 1:
            raise InputError(f"sentences must be at least 1, got {sentences}.", "bad_option")
        document = article if isinstance(article, Document) else Document(article)
        text = document.text
        result = self._method.explain(claim, document, sentences=sentences)
        doubts = [*document.warnings, *paywall_warnings(text), *markup_warnings(text)]
        doubts += _not_english(claim, text)
        return replace(
            result,
            evidence=_with_pages(result.evidence, document),
            counter_evidence=_with_pages(result.counter_evidence, document),
            voices=result.voices
            and [
                replace(own, evidence=_with_pages(own.evidence, document)) for own in result.voices
            ],
            model={**deepcopy(result.model), "stancetree": self._version},
            warnings=list(dict.fromkeys([*doubts, *result.warnings])),
            source=replace(document.source, words=count_words(text)),
            needs_review=any(notice.code == NOT_ENGLISH for notice in doubts) or None,
        )

    def find_claims(self, article: str | Document, *, count: int = 3) -> list[Quotation]:
        """Quote the sentences that best state the author's own main claims, best first.

        The list is empty if the article asserts nothing of its own.

        Raises:
            InputError: The article is empty or past its limit, or the method is not the default.
        """
        check_article(article)
        if count < 1:
            raise InputError(f"count must be at least 1, got {count}.", "bad_option")
        if not hasattr(self._method, "find_claims"):
            raise InputError("Only the default method finds an article's claims.", "bad_option")
        document = article if isinstance(article, Document) else Document(article)
        return _with_pages(self._method.find_claims(document, count), document)

    def explain_many(
        self, pairs: Iterable[tuple[str, str | Document]], *, sentences: int = 3
    ) -> Iterator[Result]:
        """Explain `(claim, article)` pairs lazily, in order. A bad pair raises, as in `explain`.

        The first pair is answered before another is read. After that, a few are read ahead for
        each core.
        """

        def explain(pair: tuple[str, str | Document]) -> Result:
            return self.explain(*pair, sentences=sentences)

        waiting = map(_unpacked, pairs)
        yield from map(explain, islice(waiting, 1))
        yield from spread(explain, waiting, self.pairs_at_once)


def _unpacked(pair: tuple[str, str | Document]) -> tuple[str, str | Document]:
    """A dict would unpack into its keys, a set in any order, and a string into its letters."""
    if isinstance(pair, str | Mapping | Set) or not isinstance(pair, Sized) or len(pair) != 2:
        raise InputError(
            f"Each pair must be (claim, article), and this {type(pair).__name__} is not. For a "
            'table, pass zip(frame["claim"], frame["text"]).',
            "bad_pair",
        )
    claim, article = pair
    return claim, article


def _with_pages(quotations: list[Quotation], document: Document) -> list[Quotation]:
    return [replace(found, page=document.page_at(found.start)) for found in quotations]


def _not_english(claim: str, article: str) -> list[Notice]:
    return [
        Notice(
            NOT_ENGLISH,
            f"The {name} does not look like English, the only language that stancetree "
            "reads. Do not rely on this result.",
        )
        for name in foreign_parts(claim, article)
    ]


def _load(name: str, model: str | Path | None, options: dict[str, Any]) -> Method:
    if name not in METHODS:
        raise InputError(
            f"There is no method {name!r}. Choose from: {', '.join(METHODS)}.", "bad_option"
        )
    kind = getattr(import_module(f"stancetree.methods.{name}"), METHODS[name])
    if unknown := sorted(options.keys() - signature(kind).parameters.keys()):
        raise InputError(f"The {name} method has no option {unknown[0]!r}.", "bad_option")
    method: Method = kind(model, **options)
    return method
