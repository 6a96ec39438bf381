"""`stancetree serve RESULTS`: a finished batch's shares, its rows, and a screen for coders."""
