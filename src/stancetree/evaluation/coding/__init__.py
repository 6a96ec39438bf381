"""Checking a batch against people's own coding of a sample of it."""
