"""Tensor helpers for spans. A span is (first, last), inclusive; an empty one is (i + 1, i)."""

import torch
from torch.nn.functional import embedding

# Far below any real score, and finite so that sums and softmaxes of it stay numbers.
IMPOSSIBLE = -1e9


def select(rows: torch.Tensor, indices: torch.Tensor) -> torch.Tensor:
    """Shape: (batch, rows, dim), (batch, ...) -> (batch, ..., dim)

    AllenNLP's `batched_index_select` checks its indices in Python, which an export cannot trace.
    """
    starts = torch.arange(rows.size(0), device=rows.device) * rows.size(1)
    return embedding(indices + starts.view([-1] + [1] * (indices.dim() - 1)), rows.flatten(0, 1))


def edges(spans: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """The first and last token of each span. Both are the token before an empty one."""
    return torch.min(spans[..., 0], spans[..., 1]), spans[..., 1]


def widths(spans: torch.Tensor) -> torch.Tensor:
    return spans[..., 1] - spans[..., 0] + 1


def enumerate_spans(
    sentences: torch.Tensor, mask: torch.Tensor, max_width: int, empty_spans: bool
) -> tuple[torch.Tensor, torch.Tensor]:
    """Spans from every token in text order, and a mask of those that lie inside a sentence.

    Shape: (batch, tokens), (batch, tokens) -> (batch, spans, 2), (batch, spans)
    """
    steps = [(0, width) for width in range(max_width)] + ([(1, 0)] if empty_spans else [])
    tokens = torch.arange(sentences.size(1), device=sentences.device)
    # Shape: (batch, tokens * len(steps), 2)
    spans = (tokens.view(-1, 1, 1) + tokens.new_tensor(steps)).view(1, -1, 2)
    spans = spans.expand(sentences.size(0), -1, -1)
    in_text = spans[..., 1] < mask.long().sum(1, keepdim=True)
    spans = spans * in_text.long().unsqueeze(-1)
    first, last = edges(spans)
    return spans, in_text & (sentences.gather(1, first) == sentences.gather(1, last))


def gold_clusters(spans: torch.Tensor, gold: torch.Tensor) -> torch.Tensor:
    """The cluster of each span, or 0.

    Shape: (batch, spans, 2), (batch, mentions, 3) -> (batch, spans)
    """
    base = int(max(spans.max(), gold.max())) + 1
    keys, order = (gold[..., 0] * base + gold[..., 1]).sort(1)
    wanted = spans[..., 0] * base + spans[..., 1]
    nearest = torch.searchsorted(keys, wanted).clamp(max=keys.size(1) - 1)
    return gold[..., 2].gather(1, order).gather(1, nearest) * (keys.gather(1, nearest) == wanted)
