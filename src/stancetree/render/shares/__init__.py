"""Shares as text, tables, a figure, a page and a paragraph for a paper."""
