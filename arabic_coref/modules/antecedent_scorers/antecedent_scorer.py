from typing import NamedTuple

import torch
from allennlp.common import Registrable
from torch.nn.functional import pad

from arabic_coref.modules.spans import IMPOSSIBLE


class Antecedents(NamedTuple):
    """Each span's best earlier spans. All three have shape (batch, spans, antecedents)."""

    indices: torch.Tensor
    scores: torch.Tensor
    mask: torch.Tensor

    def log_probabilities(self) -> torch.Tensor:
        """Shape: (batch, spans, 1 + antecedents). "No antecedent" comes first, and scores 0."""
        return pad(self.scores.masked_fill(~self.mask, IMPOSSIBLE), (1, 0)).log_softmax(-1)

    def loss(self, clusters: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        """The negative log of the summed probability of the right antecedents, over all spans.

        `clusters` has each span's gold cluster, or 0. Shape of both arguments: (batch, spans)
        """
        theirs = clusters.gather(1, self.indices.flatten(1)).view_as(self.indices)
        right = (theirs == clusters.unsqueeze(-1)) & (theirs > 0) & self.mask
        # Shape: (batch, spans, 1 + antecedents)
        right = torch.cat([~right.any(-1, keepdim=True), right], -1)
        return -self.log_probabilities().masked_fill(~right, IMPOSSIBLE).logsumexp(-1)[mask].sum()


class AntecedentScorer(torch.nn.Module, Registrable):
    """Scores the antecedents of candidate mentions, which come in text order."""

    def forward(
        self,
        vectors: torch.Tensor,
        mention_scores: torch.Tensor,
        mask: torch.Tensor,
        cues: torch.Tensor | None = None,
    ) -> Antecedents:
        """Shape: (batch, spans, dim), (batch, spans), (batch, spans), (batch, spans, columns)

        `cues` are from `span_cues`. Without them, the only usable feature is distance in spans.
        """
        raise NotImplementedError
