"""What a user may choose about training, and the fixed bounds on what one row can cost."""

from dataclasses import dataclass

# Tokens of one text. Training holds a whole text's activations, and reading only a window's.
LONGEST_TRAINED, LONGEST_HELD_OUT = 800, 5_000


@dataclass(frozen=True)
class Settings:
    epochs: int = 2
    learning_rate: float = 1.5e-4
    seed: int = 0
    device: str = "cpu"
