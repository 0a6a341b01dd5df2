from collections.abc import Callable

import torch
from allennlp.common import Registrable

# From (batch, spans, 2) to (batch, spans, span_dim): the model's own span vectors.
Represent = Callable[[torch.Tensor], torch.Tensor]


class SpanScorer(torch.nn.Module, Registrable):
    """Gives each span a logit for being a mention."""

    def forward(
        self,
        tokens: torch.Tensor,
        spans: torch.Tensor,
        mask: torch.Tensor,
        represent: Represent | None = None,
    ) -> torch.Tensor:
        """Shape: (batch, tokens, dim), (batch, spans, 2), (batch, spans) -> (batch, spans)

        Scores outside `mask` mean nothing. `represent` is for scorers that read span vectors.
        """
        raise NotImplementedError
