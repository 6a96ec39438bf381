"""The selector's network and its training."""
