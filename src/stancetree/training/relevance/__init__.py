"""Distilling the relevance encoder into fewer layers."""
