import torch

from arabic_coref.modules.pair_features.pair_feature import PairFeature, Side
from arabic_coref.text.cues import Cue


@PairFeature.register("nesting")
class Nesting(PairFeature):
    """Whether the spans are apart, touch, start together, are one inside the other, or cross."""

    num_buckets = 5

    def __call__(self, anaphor: Side, antecedent: Side) -> torch.Tensor:
        start = anaphor.first(Cue.POSITION) + (~anaphor.is_written).long()
        gap = start - antecedent.last(Cue.POSITION) - 1
        together = start == antecedent.first(Cue.POSITION)
        inside = anaphor.last(Cue.POSITION) <= antecedent.last(Cue.POSITION)
        overlap = (4 - inside.long()).masked_fill(together, 2)
        return torch.where(gap < 0, overlap, (gap == 0).long())
