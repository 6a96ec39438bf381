"""A stance model adapted to a user's table, which labels articles and not sentences."""
