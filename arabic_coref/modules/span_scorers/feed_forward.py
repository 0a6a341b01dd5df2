import torch
from allennlp.common.checks import ConfigurationError
from torch.nn import Dropout, Linear, ReLU, Sequential

from arabic_coref.modules.span_scorers.span_scorer import Represent, SpanScorer


@SpanScorer.register("feed_forward")
class FeedForwardSpanScorer(SpanScorer):
    """s_m = FFNN(M), over the model's own span vectors.

    # Parameters

    input_dim : `int`
        The width of M.
    hidden_dim : `int`, optional (default = `150`)
    num_layers : `int`, optional (default = `2`)
        The hidden layers.
    dropout : `float`, optional (default = `0.2`)
    """

    def __init__(
        self, input_dim: int, hidden_dim: int = 150, num_layers: int = 2, dropout: float = 0.2
    ) -> None:
        super().__init__()
        self.first = Linear(input_dim, hidden_dim)
        layers = []
        for output_dim in [hidden_dim] * (num_layers - 1) + [1]:
            layers += [ReLU(), Dropout(dropout), Linear(hidden_dim, output_dim)]
        self.rest = Sequential(*layers)

    def forward(
        self,
        tokens: torch.Tensor,
        spans: torch.Tensor,
        mask: torch.Tensor,
        represent: Represent | None = None,
    ) -> torch.Tensor:
        if represent is None:
            raise ConfigurationError("the feed_forward span scorer needs a model with span vectors")
        # Up to half of the spans cross a sentence's end in every document of the batch.
        used = mask.any(0).nonzero().squeeze(1)
        # Shape: (batch, used spans)
        scores = self.rest(represent.through(self.first, spans[:, used])).squeeze(-1)
        return scores.new_zeros(mask.shape).index_copy(1, used, scores)
