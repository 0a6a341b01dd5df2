from typing import Optional

import torch
from allennlp.nn import Activation

from arabic_coref.modules.span_scorers.span_scorer import Represent, SpanScorer
from arabic_coref.modules.spans import edges, widths


@SpanScorer.register("biaffine")
class BiaffineSpanScorer(SpanScorer):
    """s(i, j) = [start_i; 1]ᵀ U [end_j; 1], with U starting at zero (Yu, Bohnet and Poesio 2020).

    The empty span after a token, a dropped subject, has a score of its own from that token's `end`.

    # Parameters

    input_dim : `int`
    hidden_dim : `int`, optional (default = `150`)
        The width of the projections for starts and for ends.
    activation : `Activation`, optional (default = none)
        Applied to both projections.
    max_width : `int`, optional
        Learn a bias for each width up to this one.
    initial_bias : `float`, optional (default = `0.0`)
        The score of every span before training. Few spans are mentions, so a low one learns sooner.
    """

    def __init__(
        self,
        input_dim: int,
        hidden_dim: int = 150,
        activation: Optional[Activation] = None,
        max_width: Optional[int] = None,
        initial_bias: float = 0.0,
    ) -> None:
        super().__init__()
        self.start_projection = torch.nn.Linear(input_dim, hidden_dim)
        self.end_projection = torch.nn.Linear(input_dim, hidden_dim)
        self.activation = activation or torch.nn.Identity()
        self.form = torch.nn.Parameter(torch.zeros(hidden_dim + 1, hidden_dim + 1))
        self.empty_form = torch.nn.Parameter(torch.zeros(hidden_dim + 1))
        self.width_bias = torch.nn.Parameter(torch.zeros(max_width + 1)) if max_width else None
        with torch.no_grad():
            self.form[-1, -1] = self.empty_form[-1] = initial_bias

    def forward(
        self,
        tokens: torch.Tensor,
        spans: torch.Tensor,
        mask: torch.Tensor,
        represent: Represent | None = None,
    ) -> torch.Tensor:
        ones = torch.ones_like(tokens[..., :1])
        # Shape: (batch, tokens, hidden_dim + 1)
        starts = torch.cat([self.activation(self.start_projection(tokens)), ones], -1)
        ends = torch.cat([self.activation(self.end_projection(tokens)), ones], -1)
        # Shape: (batch, tokens * tokens)
        pairs = (starts @ self.form @ ends.transpose(1, 2)).flatten(1)

        first, last = edges(spans)
        # Shape: (batch, spans)
        written = pairs.gather(1, first * tokens.size(1) + last)
        empty = (ends * self.empty_form).sum(-1).gather(1, last)
        scores = torch.where(widths(spans) > 0, written, empty)
        if self.width_bias is None:
            return scores
        return scores + self.width_bias[widths(spans).clamp(max=self.width_bias.size(0) - 1)]
