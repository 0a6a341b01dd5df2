from typing import Optional

import torch

from arabic_coref.modules.pruners.pruner import Pruner
from arabic_coref.modules.spans import IMPOSSIBLE


@Pruner.register("top_spans")
class TopSpansPruner(Pruner):
    """Keeps the best spans, by number, by probability or by both.

    # Parameters

    spans_per_token : `float`, optional
        Keep at most this many for each token of the document, rounded down but at least one.
    min_probability : `float`, optional
        Keep only spans whose score's sigmoid is above this.
    """

    def __init__(
        self, spans_per_token: Optional[float] = None, min_probability: Optional[float] = None
    ) -> None:
        super().__init__()
        self._spans_per_token = spans_per_token
        self._min_probability = min_probability

    def forward(
        self,
        scores: torch.Tensor,
        spans: torch.Tensor,
        mask: torch.Tensor,
        num_tokens: torch.Tensor,
    ) -> tuple[torch.Tensor, torch.Tensor]:
        if self._min_probability is not None:
            mask = mask & (scores.sigmoid() > self._min_probability)
        # Shape: (batch,)
        counts = mask.long().sum(1)
        if self._spans_per_token is not None:
            allowed = (num_tokens.double() * self._spans_per_token).long().clamp(min=1)
            counts = torch.min(counts, allowed)

        # Shape: (batch, kept)
        best = scores.masked_fill(~mask, IMPOSSIBLE).topk(counts.max().clamp(min=1))[1]
        kept = torch.arange(best.size(1), device=best.device) < counts.unsqueeze(1)
        return best.masked_fill(~kept, scores.size(1) - 1).sort(1)[0], kept
