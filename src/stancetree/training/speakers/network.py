"""The speaker tagger's network, which reads the frozen relevance encoder's token states."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from stancetree.models.speakers.features import Role
from stancetree.training.parser.network import HIDDEN, TokenReader

_POINTER = 96
# How many sentences before and after its words a source may be named.
_BEFORE, _AFTER = 8, 3
_NEVER = -1e4


class SpeakerNetwork(nn.Module):
    """Gives each token's roles, whether each sentence is someone else's, and whose it is.

    Its token reader has the parser's shape, so that it can start from what that knows of clauses.
    """

    def __init__(self) -> None:
        super().__init__()
        self.tokens = TokenReader()
        del self.tokens.boundary
        self.quoted = nn.Embedding(2, HIDDEN)
        nn.init.normal_(self.quoted.weight, std=0.2)
        self.roles = nn.Sequential(nn.Linear(HIDDEN, 128), nn.GELU(), nn.Linear(128, len(Role)))
        self.sentence = nn.Linear(2 * HIDDEN + len(Role), 128)
        self.context = nn.LSTM(128, 64, bidirectional=True)
        self.attributed = nn.Linear(128, 1)
        self.query, self.key = nn.Linear(128, _POINTER), nn.Linear(HIDDEN + 128, _POINTER)
        self.distance = nn.Linear(128, _BEFORE + _AFTER + 1)

    def read(self, states: Tensor, spellings: Tensor, quoted: Tensor) -> Tensor:
        """Read a padded batch of passages: [rows, tokens, HIDDEN]."""
        return self.tokens.layers(states, spellings, self.quoted(quoted))[1]

    def answer(self, hidden: Tensor, owners: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Return logits: [tokens, Role], [sentences], and [sentences, tokens] for the source."""
        roles = self.roles(hidden)
        offset = owners - torch.arange(owners[-1] + 1)[:, None]  # type: ignore[call-overload]
        inside = (offset == 0).float()
        means = inside / inside.sum(1, keepdim=True) @ torch.cat([hidden, roles.sigmoid()], 1)
        sentences = F.gelu(self.sentence(torch.cat([means, hidden[inside.argmax(1)]], 1)))
        sentences = sentences + self.context(sentences[:, None])[0][:, 0]
        keys = self.key(torch.cat([hidden, sentences[owners]], 1))
        near = offset.clamp(-_BEFORE, _AFTER)
        pointers = self.query(sentences) @ keys.T / _POINTER**0.5
        pointers = pointers + 3 * self.distance(sentences).gather(1, near + _BEFORE)
        return roles, self.attributed(sentences)[:, 0], pointers.masked_fill(near != offset, _NEVER)

    def forward(
        self, states: Tensor, spellings: Tensor, quoted: Tensor, owners: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Tag one passage. This is the graph that is exported."""
        return self.answer(self.read(states[None], spellings[None], quoted[None])[0], owners)
