"""A stance method against labelled pairs."""
