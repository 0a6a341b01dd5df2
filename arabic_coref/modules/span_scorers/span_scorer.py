from typing import NamedTuple

import torch
from allennlp.common import Registrable
from allennlp.modules.span_extractors import SpanExtractor

from arabic_coref.modules.span_extractor import AttentiveEndpointSpanExtractor


class Represent(NamedTuple):
    """A model's own span vectors, made on demand from its `tokens`."""

    tokens: torch.Tensor
    extractor: SpanExtractor
    projection: torch.nn.Module = torch.nn.Identity()

    def __call__(self, spans: torch.Tensor) -> torch.Tensor:
        """Shape: (batch, spans, 2) -> (batch, spans, span_dim)"""
        return self.projection(self.extractor(self.tokens, spans))

    def through(self, layer: torch.nn.Linear, spans: torch.Tensor) -> torch.Tensor:
        """`layer(self(spans))`, by a shorter way where the extractor has one."""
        is_plain = isinstance(self.projection, torch.nn.Identity)
        if is_plain and isinstance(self.extractor, AttentiveEndpointSpanExtractor):
            return self.extractor.project(self.tokens, spans, layer)
        return layer(self(spans))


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
