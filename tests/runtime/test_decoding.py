import numpy as np
import pytest

from arabic_coref.runtime.decoding import Chains, Decoding

TEXT = "a b c d"
SPANS = [(0, 1), (2, 3), (4, 5), (6, 7)]
ANTECEDENTS = np.array([[0, 1, 2]] * 4)
# b is a. The last is likeliest c (0.35), but a and b have 0.5 together.
CHANCES = np.array([[1, 0, 0, 0], [0.1, 0.9, 0, 0], [0.6, 0.4, 0, 0], [0.15, 0.25, 0.25, 0.35]])


def decode(min_confidence=0.0, **options):
    chains = Chains(Decoding(**options), min_confidence)
    chains.extend(SPANS, ANTECEDENTS, CHANCES)
    return chains.clusters(TEXT)


def words(clusters):
    return ["".join(mention.text for mention in cluster) for cluster in clusters]


def test_each_mention_links_to_its_best_antecedent():
    assert words(decode()) == ["ab", "cd"]


def test_pooling_links_to_the_likeliest_cluster_and_drops_singletons():
    [cluster] = decode(pool_antecedents=True)
    assert words([cluster]) == ["abd"]
    assert [m.confidence for m in cluster] == [None, pytest.approx(0.9), pytest.approx(0.5)]


def test_a_bias_against_no_antecedent_makes_more_links():
    assert words(decode(no_antecedent_bias=-0.5)) == ["abcd"]


def test_the_least_confidence_applies_after_calibration():
    # Halving the logit takes 0.9 to 0.75.
    assert words(decode(0.8)) == ["ab"]
    assert words(decode(0.8, confidence_scale=0.5)) == []
    assert decode(0.7, confidence_scale=0.5)[0][1].confidence == pytest.approx(0.75)
