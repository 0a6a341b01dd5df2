import torch

from arabic_coref.modules.pair_features.pair_feature import PairFeature, Side
from arabic_coref.text.cues import PERSONS, Cue

_DROPPED = len(PERSONS) + 1


def _form(side: Side) -> torch.Tensor:
    # A phrase that ends in a pronoun is not one. An independent pronoun is its own one stem.
    lone = side.first(Cue.POSITION) == side.last(Cue.POSITION)
    person = side.last(Cue.PERSON) * (lone | (side.num_stems == 0)).long()
    return person.masked_fill(~side.is_written, _DROPPED)


@PairFeature.register("pronoun_agreement")
class PronounAgreement(PairFeature):
    """Each side's person, gender and number if it is a pronoun; else whether it is dropped."""

    num_buckets = (_DROPPED + 1) ** 2

    def __call__(self, anaphor: Side, antecedent: Side) -> torch.Tensor:
        return _form(anaphor) * (_DROPPED + 1) + _form(antecedent)
