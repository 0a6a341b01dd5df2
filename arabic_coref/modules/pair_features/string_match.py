from functools import reduce

import torch

from arabic_coref.modules.pair_features.pair_feature import PairFeature, Side
from arabic_coref.text.cues import LEADING_STEMS, Cue


def _stems(side: Side, absent: int) -> list[torch.Tensor]:
    """The span's leading stems and its last. `absent` stands for those it is too short to have."""
    count = side.num_stems
    leading = [
        side.first(Cue.NEXT_STEMS + step).masked_fill(count <= step, absent)
        for step in range(LEADING_STEMS)
    ]
    return [*leading, side.last(Cue.LAST_STEM).masked_fill(count == 0, absent)]


def _any(flags: list[torch.Tensor]) -> torch.Tensor:
    return flags[0] if len(flags) == 1 else flags[0] | _any(flags[1:])


@PairFeature.register("string_match")
class StringMatch(PairFeature):
    """Whether each span's first and last stem is the other's, or is elsewhere in it."""

    num_buckets = 2**7

    def __call__(self, anaphor: Side, antecedent: Side) -> torch.Tensor:
        ours, theirs = _stems(anaphor, absent=-1), _stems(antecedent, absent=-2)
        same = [[stem == other for other in theirs] for stem in ours]
        flags = [
            same[0][0],
            same[-1][-1],
            _any(same[0]),
            _any(same[-1]),
            _any([row[0] for row in same]),
            _any([row[-1] for row in same]),
            same[0][0] & (anaphor.num_stems == antecedent.num_stems),
        ]
        return reduce(torch.add, (flag.int() * 2**bit for bit, flag in enumerate(flags))).long()
