import torch

from arabic_coref.modules.pair_features.pair_feature import PairFeature, Side
from arabic_coref.text.cues import Cue


@PairFeature.register("genre")
class Genre(PairFeature):
    """The document's genre.

    # Parameters

    num_genres : `int`
        The length of the reader's `genres`. All others share one more bucket.
    """

    def __init__(self, num_genres: int) -> None:
        self.num_buckets = num_genres + 1

    def __call__(self, anaphor: Side, antecedent: Side) -> torch.Tensor:
        return anaphor.first(Cue.GENRE)
