"""The LSTM and the CNN that read a claim or a paragraph. Padding never changes their output."""

import torch
from torch import Tensor, nn

from stancetree.models.memnet.text import NGRAM

UNITS = 100
_MAXOUT_PIECES = 2


class Lstm(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.lstm = nn.LSTM(width, UNITS, batch_first=True)
        with torch.no_grad():
            # An open forget gate lets a paragraph's first words reach its last state.
            self.lstm.get_parameter("bias_hh_l0")[UNITS : 2 * UNITS] += 2

    def forward(self, vectors: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        """Return each text's last state, [texts, UNITS], and all, [texts, words, UNITS]."""
        states, _ = self.lstm(vectors)
        last = (lengths - 1).clamp(min=0)[:, None, None].expand(-1, 1, UNITS)
        return states.gather(1, last)[:, 0], states


class Cnn(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.convolution = nn.Conv1d(width, _MAXOUT_PIECES * UNITS, NGRAM)

    def forward(self, vectors: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        """Return each text's pooled vector, [texts, UNITS], and n-grams, [texts, n-grams, UNITS].

        `vectors` must be padded to `NGRAM` words at least. A shorter text has one n-gram.
        """
        vectors = vectors * _within(lengths, vectors)
        maps = self.convolution(vectors.transpose(1, 2)).transpose(1, 2)
        ngrams = torch.maximum(*maps.split(UNITS, dim=2))
        real = _within(count_ngrams(lengths), ngrams)
        return ngrams.masked_fill(~real, -torch.inf).max(1).values, ngrams


class Encoder(nn.Module):
    """The LSTM and the CNN side by side."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.lstm, self.cnn = Lstm(width), Cnn(width)

    def forward(self, vectors: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        """Return each text's two memories, [texts, 2, UNITS], and the CNN's n-grams."""
        last, _ = self.lstm(vectors, lengths)
        pooled, ngrams = self.cnn(vectors, lengths)
        return torch.stack([last, pooled], dim=1), ngrams


def count_ngrams(lengths: Tensor) -> Tensor:
    return (lengths - NGRAM + 1).clamp(min=1)


def _within(lengths: Tensor, padded: Tensor) -> Tensor:
    return (torch.arange(padded.shape[1], device=lengths.device) < lengths[:, None])[..., None]
