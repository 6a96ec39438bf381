"""One claim across many articles: the tally, the copies among them, and each side's arguments."""
