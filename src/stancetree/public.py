"""The names that `stancetree` itself offers."""

from stancetree.compare.run import compare_articles
from stancetree.corpus.downloads import read_article
from stancetree.detector import Detector
from stancetree.errors import InputError, ModelError, StancetreeError
from stancetree.parser import Parser
from stancetree.records.comparison import Comparison
from stancetree.records.document import Document
from stancetree.records.result import Notice, Quotation, Result, Source, Unit, Voice
from stancetree.render.html import notebook_html, to_html
from stancetree.render.markdown import to_markdown

# Set here, since records know nothing of how they are shown.
Result._repr_html_ = notebook_html  # type: ignore[attr-defined]

__all__ = [
    "Comparison",
    "Detector",
    "Document",
    "InputError",
    "ModelError",
    "Notice",
    "Parser",
    "Quotation",
    "Result",
    "Source",
    "StancetreeError",
    "Unit",
    "Voice",
    "compare_articles",
    "read_article",
    "to_html",
    "to_markdown",
]
