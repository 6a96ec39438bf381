"""The names that `stancetree` itself offers."""

from stancetree.compare.run import compare_articles
from stancetree.corpus.downloads import read_article
from stancetree.detector import Detector
from stancetree.errors import InputError, ModelError, StancetreeError
from stancetree.parser import Parser
from stancetree.records.comparison import Comparison
from stancetree.records.document import Document
from stancetree.records.result import Notice, Quotation, Result, Source, Unit, Voice
from stancetree.records.shares import Shares
from stancetree.render.html import notebook_html, to_html
from stancetree.render.markdown import to_markdown
from stancetree.render.shares.figure import save_figure
from stancetree.render.shares.methods import methods_paragraph
from stancetree.study.api import stance_shares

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
    "Shares",
    "Source",
    "StancetreeError",
    "Unit",
    "Voice",
    "compare_articles",
    "methods_paragraph",
    "read_article",
    "save_figure",
    "stance_shares",
    "to_html",
    "to_markdown",
]
