"""The page on which a claim and articles are given, and the routes that only it calls."""
