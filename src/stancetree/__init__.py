"""Where an article's author stands on a claim, the sentences that show it, and how they add up."""

from stancetree.detector import Detector
from stancetree.errors import InputError, ModelError, StancetreeError
from stancetree.parser import Parser
from stancetree.result import Notice, Quotation, Result, Unit

__all__ = [
    "Detector",
    "InputError",
    "ModelError",
    "Notice",
    "Parser",
    "Quotation",
    "Result",
    "StancetreeError",
    "Unit",
]
