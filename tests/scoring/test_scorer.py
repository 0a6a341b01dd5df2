from itertools import combinations, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arabic_coref.scoring import Scorer, overt


def score(*documents):
    scorer = Scorer()
    for key, response in documents:
        scorer.add(key, response)
    return scorer.scores()


def test_a_small_case_gives_the_scores_worked_out_on_paper():
    scores = score((["abc", "defg"], ["ab", "cd", "fghi"]))
    found = {name: (figures["recall"], figures["precision"]) for name, figures in scores.items()}
    assert found["muc"] == pytest.approx((2 / 5, 2 / 5))
    assert found["bcub"] == pytest.approx(((4 / 3 + 1 / 3 + 1 / 4 + 4 / 4) / 7, 4 / 8))
    assert found["ceafm"] == pytest.approx((4 / 7, 4 / 8))
    assert found["ceafe"] == pytest.approx((1.3 / 2, 1.3 / 3))
    assert found["blanc"] == pytest.approx(((2 / 9 + 8 / 12) / 2, (2 / 8 + 8 / 20) / 2))
    assert found["lea"] == pytest.approx(((3 * 1 / 3 + 4 * 1 / 6) / 7, (2 + 4 * 1 / 6) / 8))
    assert found["mentions"] == pytest.approx((6 / 7, 6 / 8))
    assert scores["conll"]["f1"] == pytest.approx((2 / 5 + 5 / 11 + 13 / 25) / 3)


def test_lea_finds_a_singleton_only_as_a_singleton():
    assert score((["a", "b", "c"], ["a", "bc"]))["lea"]["recall"] == pytest.approx(1 / 3)


def test_counts_are_summed_over_documents_before_dividing():
    assert score((["abcd"], ["abcd"]), (["ab"], []))["muc"]["recall"] == 3 / 4


@pytest.mark.parametrize("documents", [[], [([], [])], [([], ["ab"])], [(["ab"], [[]])]])
def test_nothing_to_compare_scores_zero(documents):
    assert {value for figures in score(*documents).values() for value in figures.values()} == {0}


def test_a_span_in_two_key_clusters_counts_in_the_first():
    assert score((["ab", "bcd"], ["ab", "cd"]))["conll"]["f1"] == 1


partitions = st.dictionaries(st.integers(0, 9), st.integers(0, 4), min_size=1)


@given(partitions, partitions)
def test_the_shortcuts_agree_with_trying_every_pair_and_every_matching(key, response):
    keys, responses = (
        [{m for m in side if side[m] == n} for n in range(5)] for side in (key, response)
    )
    scores = score((keys, responses))

    def best(similarity):
        orders = permutations(responses)
        return max(
            sum(similarity(k, r) for k, r in zip(keys, o, strict=True) if k & r) for o in orders
        )

    assert scores["ceafm"]["recall"] == pytest.approx(best(lambda k, r: len(k & r)) / len(key))
    entities = best(lambda k, r: 2 * len(k & r) / (len(k) + len(r)))
    assert scores["ceafe"]["recall"] == pytest.approx(entities / len(set(key.values())))

    def pairs(side, linked):
        return {(a, b) for a, b in combinations(sorted(side), 2) if (side[a] == side[b]) == linked}

    recalls = [
        len(pairs(key, linked) & pairs(response, linked)) / len(pairs(key, linked))
        for linked in (True, False)
        if pairs(key, linked)
    ]
    assert scores["blanc"]["recall"] == pytest.approx(sum(recalls) / max(len(recalls), 1))


def test_a_book_of_mentions_is_scored_without_listing_pairs():
    key = [range(50_000), range(50_000, 100_000)]
    assert score((key, [range(100_000)]))["blanc"]["recall"] == 0.5


def test_intervals_resample_documents_and_repeat():
    scorer = Scorer()
    for index in range(100):
        scorer.add(["ab"], ["ab"] if index % 2 else ["ac"])
    # F1 is the share of right documents, so its standard error is sqrt(0.5 * 0.5 / 100).
    assert scorer.intervals()["muc"] == pytest.approx((0.402, 0.598), abs=0.02)
    assert scorer.intervals() == scorer.intervals()


def test_overt_drops_empty_spans_and_then_singletons():
    assert overt([[(0, 2), (5, 5)], [(3, 4), (6, 6), (7, 9)]]) == [[(3, 4), (7, 9)]]
