from typing import NamedTuple

import torch
from allennlp.common import Registrable

from arabic_coref.modules.spans import edges, select, widths
from arabic_coref.text.cues import NUM_CUES, Cue


def span_cues(unit_cues: torch.Tensor, spans: torch.Tensor) -> torch.Tensor:
    """The `Cue` rows of each span's first and last unit, then its width.

    Shape: (batch, units, NUM_CUES), (batch, spans, 2) -> (batch, spans, 2 * NUM_CUES + 1)
    """
    first, last = (select(unit_cues, edge) for edge in edges(spans))
    return torch.cat([first, last, widths(spans).unsqueeze(-1)], -1)


class Side(NamedTuple):
    """One side of many pairs. Its leading dimensions broadcast against the other side's.

    `rank` counts the candidates in text order, and `cues` are from `span_cues`.
    """

    rank: torch.Tensor
    cues: torch.Tensor

    def first(self, cue: int) -> torch.Tensor:
        return self.cues[..., int(cue)]

    def last(self, cue: int) -> torch.Tensor:
        return self.cues[..., NUM_CUES + int(cue)]

    @property
    def is_written(self) -> torch.Tensor:
        return self.cues[..., 2 * NUM_CUES] > 0

    @property
    def num_stems(self) -> torch.Tensor:
        return (
            self.last(Cue.STEMS_THROUGH) - self.first(Cue.STEMS_BEFORE)
        ) * self.is_written.long()


class PairFeature(Registrable):
    """Sorts pairs into `num_buckets` kinds, which the antecedent scorer embeds."""

    num_buckets: int

    def __call__(self, anaphor: Side, antecedent: Side) -> torch.Tensor:
        raise NotImplementedError
