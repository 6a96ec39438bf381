"""The memory network for stance detection (Mohtarami et al., 2018)."""

import torch
from torch import Tensor, nn

from stancetree.models.memnet.folder import Variant
from stancetree.records.result import STANCES
from stancetree.training.memnet.encoders import UNITS, Encoder
from stancetree.training.memnet.pairs import Batch

_HIDDEN = 100
_DROPOUT = 0.7
# Constant factors that bring each similarity near 1, where a few hundred steps of Adam can use it.
_TFIDF_GAIN, _LSTM_GAIN, _CNN_GAIN, _BAG_GAIN = 10.0, 0.5, 0.005, 10.0


class Classifier(nn.Module):
    """The perceptron that gives the stance."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.hidden, self.output = nn.Linear(width, _HIDDEN), nn.Linear(_HIDDEN, len(STANCES))
        self.dropout = nn.Dropout(_DROPOUT)

    def forward(self, vectors: list[Tensor], similarities: list[Tensor]) -> Tensor:
        # Vectors can memorise a story, and are thinned. The few similarities cannot.
        features = torch.cat([self.dropout(torch.cat(vectors, 1)), *similarities], 1)
        logits: Tensor = self.output(self.hidden(features).relu())
        return logits


class Head(nn.Module):
    """Inference, memory update, output and response: all that depends on both claim and article."""

    def __init__(self, variant: Variant, bag_size: int) -> None:
        super().__init__()
        self.lstm_match, self.cnn_match = _match(variant), _match(variant)
        # Every variant's graph takes the same inputs, and only `tf` heeds the whole article's.
        self.whole_gain = _TFIDF_GAIN if variant == "tf" else 0.0
        self.classifier = Classifier(3 * UNITS + 2 * bag_size + 7)

    def forward(
        self, claim: Tensor, paragraphs: Tensor, present: Tensor, tfidf: Tensor, bags: Tensor
    ) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """Return logits, P_lstm, P_cnn, and the claim as M' maps it, which scores n-grams.

        `claim` is [pairs, 2, UNITS] and `paragraphs` [pairs, paragraphs, 2, UNITS], LSTM first.
        `present` and `tfidf` are [pairs, paragraphs]. A row of `bags` is the cosine of the claim
        and the whole article, then their bags of words, which only the `tf` variant has.
        """
        claim_lstm, claim_cnn = claim.unbind(1)
        lstm_memory, cnn_memory = paragraphs.unbind(2)

        lstm_memory = lstm_memory * tfidf[..., None]
        p_lstm = (lstm_memory * self.lstm_match(claim_lstm)[:, None]).sum(2) * _LSTM_GAIN
        cnn_memory = cnn_memory * p_lstm[..., None]
        query = self.cnn_match(claim_cnn) * _CNN_GAIN
        p_cnn = (cnn_memory * query[:, None]).sum(2)

        each = torch.stack([p_cnn, p_lstm, tfidf * _TFIDF_GAIN], dim=2)
        highest = each.masked_fill(~present[..., None], -torch.inf).max(1).values
        logits = self.classifier(
            [mean_of_present(cnn_memory, present), claim_lstm, claim_cnn, bags[:, 1:] * _BAG_GAIN],
            [highest, mean_of_present(each, present), bags[:, :1] * self.whole_gain],
        )
        return logits, p_lstm, p_cnn, query


class MemoryNetwork(nn.Module):
    def __init__(self, variant: Variant, *, width: int, bag_size: int) -> None:
        super().__init__()
        self.encoder, self.head = Encoder(width), Head(variant, bag_size)

    def forward(self, batch: Batch) -> Tensor:
        claim, paragraphs = batch.encode(self.encoder)
        logits: Tensor = self.head(claim, paragraphs, batch.present, batch.tfidf, batch.bags)[0]
        return logits


def mean_of_present(values: Tensor, present: Tensor) -> Tensor:
    """Average [pairs, paragraphs, width] over the paragraphs that each article has."""
    return values.masked_fill(~present[..., None], 0).sum(1) / present.sum(1, keepdim=True)


def _match(variant: Variant) -> nn.Linear:
    if variant == "dot":
        return nn.Linear(UNITS, UNITS)
    matrix = nn.Linear(UNITS, UNITS, bias=False)
    nn.init.eye_(matrix.weight)  # claim and paragraph share encoders, so this starts as a likeness
    return matrix
