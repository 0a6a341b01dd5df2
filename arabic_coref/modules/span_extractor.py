import torch
from allennlp.modules.span_extractors import SpanExtractor
from torch.nn.functional import embedding, linear, pad

from arabic_coref.modules.spans import edges, select, widths

# Keeps running sums of the attention weights well inside double precision.
_LOWEST_ATTENTION = -20.0


@SpanExtractor.register("attentive_endpoint")
class AttentiveEndpointSpanExtractor(SpanExtractor):
    """M = [first token, last token, attention-weighted mean, width embedding].

    The empty span `(i + 1, i)`, a dropped subject, is made of token `i` and a width of its own.

    # Parameters

    input_dim : `int`
    max_width : `int`, optional (default = `30`)
        Wider spans share this width's embedding.
    width_dim : `int`, optional (default = `20`)
    """

    def __init__(self, input_dim: int, max_width: int = 30, width_dim: int = 20) -> None:
        super().__init__()
        self.attention = torch.nn.Linear(input_dim, 1, bias=False)
        self.width_embedding = torch.nn.Embedding(max_width + 1, width_dim)

    def get_input_dim(self) -> int:
        return self.attention.in_features

    def get_output_dim(self) -> int:
        return 3 * self.get_input_dim() + self.width_embedding.embedding_dim

    def forward(
        self,
        sequence_tensor: torch.Tensor,
        span_indices: torch.Tensor,
        sequence_mask: torch.Tensor | None = None,
        span_indices_mask: torch.Tensor | None = None,
    ) -> torch.Tensor:
        spans = span_indices.clamp(min=0)  # AllenNLP pads spans with -1
        first, last = edges(spans)
        parts = [
            select(sequence_tensor, first),
            select(sequence_tensor, last),
            self._attend(sequence_tensor, sequence_tensor, first, last),
            self.width_embedding(self._widths(spans)),
        ]
        # Shape: (batch, spans, 3 * input_dim + width_dim)
        vectors = torch.cat(parts, -1)
        return vectors if span_indices_mask is None else vectors * span_indices_mask.unsqueeze(-1)

    def project(
        self, tokens: torch.Tensor, spans: torch.Tensor, layer: torch.nn.Linear
    ) -> torch.Tensor:
        """`layer(M)`, without building M: there are far fewer tokens than spans to multiply."""
        of_first, of_last, of_mean, of_width = layer.weight.split(
            [self.get_input_dim()] * 3 + [self.width_embedding.embedding_dim], 1
        )
        first, last = edges(spans)
        # Shape: (batch, spans, output_dim)
        return (
            select(linear(tokens, of_first), first)
            + select(linear(tokens, of_last), last)
            + self._attend(tokens, linear(tokens, of_mean), first, last)
            + embedding(
                self._widths(spans), linear(self.width_embedding.weight, of_width, layer.bias)
            )
        )

    def _widths(self, spans: torch.Tensor) -> torch.Tensor:
        return widths(spans).clamp(max=self.width_embedding.num_embeddings - 1)

    def _attend(
        self, tokens: torch.Tensor, values: torch.Tensor, first: torch.Tensor, last: torch.Tensor
    ) -> torch.Tensor:
        """A softmax over each span as a difference of running sums, so width costs nothing."""
        # Shape: (batch, tokens, 1)
        logits = self.attention(tokens)
        weights = (logits - logits.max(1, keepdim=True)[0]).clamp(min=_LOWEST_ATTENTION).exp()
        # Shape: (batch, tokens + 1, 1 + input_dim)
        sums = pad(torch.cat([weights, weights * values], -1), (0, 0, 1, 0)).double().cumsum(1)
        # Shape: (batch, spans, 1 + input_dim)
        inside = (select(sums, last + 1) - select(sums, first)).to(tokens.dtype)
        return inside[..., 1:] / inside[..., :1]
