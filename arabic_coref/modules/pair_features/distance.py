import torch
from allennlp.common.checks import ConfigurationError

from arabic_coref.modules.pair_features.pair_feature import PairFeature, Side
from arabic_coref.text.cues import Cue

# Distances 0 to 4 have a bucket each. Then come 5-7, 8-15, 16-31, 32-63, and the rest.
_BUCKETS = [distance if distance < 5 else distance.bit_length() + 2 for distance in range(65)]
_MEASURES = {"spans": None, "sentences": Cue.SENTENCE, "lines": Cue.LINE}


@PairFeature.register("distance")
class Distance(PairFeature):
    """How far back the antecedent is.

    # Parameters

    measure : `str`, optional (default = `"spans"`)
        Count kept `"spans"`, `"sentences"` or `"lines"`.
    """

    num_buckets = 10

    def __init__(self, measure: str = "spans") -> None:
        if measure not in _MEASURES:
            raise ConfigurationError(f"measure is {measure!r}, not one of {', '.join(_MEASURES)}")
        self._cue = _MEASURES[measure]

    def __call__(self, anaphor: Side, antecedent: Side) -> torch.Tensor:
        if self._cue is None:
            distance = anaphor.rank - antecedent.rank
        else:
            distance = anaphor.first(self._cue) - antecedent.first(self._cue)
        return distance.new_tensor(_BUCKETS)[distance.clamp(0, len(_BUCKETS) - 1)]
