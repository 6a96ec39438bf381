"""The discourse parser against the GUM corpus."""
