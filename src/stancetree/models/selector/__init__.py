"""The selector: a small network that guesses, for every sentence, what the encoder would find."""
