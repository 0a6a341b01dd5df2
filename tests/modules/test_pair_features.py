import pytest
import torch

from arabic_coref.modules.pair_features.distance import Distance
from arabic_coref.modules.pair_features.nesting import Nesting
from arabic_coref.modules.pair_features.pair_feature import Side, span_cues
from arabic_coref.modules.pair_features.pronoun_agreement import PronounAgreement
from arabic_coref.modules.pair_features.quotation import Quotation
from arabic_coref.modules.pair_features.string_match import StringMatch
from arabic_coref.text.cues import unit_cues
from arabic_coref.text.units import cut_text

# 0 زار, 1 رييس, 2 مصر, 3 جد, 4 ه, 5 the stop; 6 قال, 7 الرييس, 8 the colon, 9 هو, 10 مصر
CUES = torch.tensor(unit_cues(cut_text("زار رئيس مصر جده. قال الرئيس: هو مصر")))[None]


def bucket(feature, anaphor, antecedent):
    sides = (Side(None, span_cues(CUES, torch.tensor([[s]]))) for s in (anaphor, antecedent))
    return int(feature(*sides))


@pytest.mark.parametrize(
    ("anaphor", "antecedent", "bits"),
    [
        ((10, 10), (2, 2), 0b1111111),
        ((7, 7), (1, 2), 0b0011101),  # the title alone: the other's first stem, but not its last
        ((10, 10), (1, 2), 0b0101110),
        ((7, 7), (3, 4), 0),
        ((8, 7), (1, 1), 0),  # a dropped subject has no words, whatever stands before it
    ],
)
def test_string_match_compares_stems_without_their_articles(anaphor, antecedent, bits):
    assert bucket(StringMatch(), anaphor, antecedent) == bits


@pytest.mark.parametrize(
    ("anaphor", "antecedent", "kind"),
    [((7, 7), (1, 2), 0), ((3, 4), (1, 2), 1), ((1, 2), (1, 1), 2), ((4, 4), (3, 4), 3)]
    + [((2, 3), (1, 2), 4), ((1, 0), (0, 0), 1)],
)
def test_nesting_tells_apart_touching_inside_and_crossing(anaphor, antecedent, kind):
    assert bucket(Nesting(), anaphor, antecedent) == kind


def test_a_pronoun_has_one_person_attached_or_not_and_a_phrase_has_none():
    feature = PronounAgreement()
    assert bucket(feature, (9, 9), (1, 2)) == bucket(feature, (4, 4), (1, 2)) != 0
    assert bucket(feature, (7, 7), (3, 4)) == 0


def test_quotation_and_sentence_distance():
    assert [bucket(Quotation(), (10, 10), other) for other in [(7, 7), (9, 9)]] == [1, 3]
    assert bucket(Distance("sentences"), (7, 7), (1, 2)) == 1
