import torch

from arabic_coref.modules.pair_features.pair_feature import PairFeature, Side
from arabic_coref.text.cues import Cue


@PairFeature.register("same_speaker")
class SameSpeaker(PairFeature):
    """Whether the first tokens of the two spans have one speaker."""

    num_buckets = 2

    def __call__(self, anaphor: Side, antecedent: Side) -> torch.Tensor:
        return (anaphor.first(Cue.SPEAKER) == antecedent.first(Cue.SPEAKER)).long()
