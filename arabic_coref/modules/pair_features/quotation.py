import torch

from arabic_coref.modules.pair_features.pair_feature import PairFeature, Side
from arabic_coref.text.cues import Cue


@PairFeature.register("quotation")
class Quotation(PairFeature):
    """Which of the two is quoted and, if both are, how many turns apart."""

    num_buckets = 7

    def __call__(self, anaphor: Side, antecedent: Side) -> torch.Tensor:
        ours, theirs = anaphor.first(Cue.SPEAKER), antecedent.first(Cue.SPEAKER)
        quoted = (ours > 0).long() + 2 * (theirs > 0).long()
        return quoted + (ours - theirs).clamp(0, 3) * (quoted == 3).long()
