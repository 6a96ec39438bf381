"""Stance trees, as Saha, Lakshmanan and Ng (2024) published them."""

from stancetree.methods.xsd.method import XsdMethod

__all__ = ["XsdMethod"]
