import torch
from hypothesis import given
from hypothesis import strategies as st

from arabic_coref.modules.pruners.non_crossing import NonCrossingPruner
from arabic_coref.modules.pruners.top_spans import TopSpansPruner

SPANS = [[0, 1], [0, 2], [1, 1], [1, 2], [2, 3], [3, 4]]
SCORES = [4.0, 1.0, -2.0, 3.0, 2.0, 9.0]
VALID = [True, True, True, True, True, False]


def prune(pruner, tokens, spans=SPANS, scores=SCORES, valid=VALID):
    """The spans kept of one document for each number of tokens, as a batch."""
    batch = (torch.tensor([rows] * len(tokens)) for rows in (scores, spans, valid))
    indices, kept = pruner(*batch, torch.tensor(tokens))
    return [[spans[i] for i in row[mask]] for row, mask in zip(indices, kept, strict=True)]


def test_top_spans_keeps_a_number_a_token_in_text_order():
    assert prune(TopSpansPruner(spans_per_token=0.4), [9, 1, 99]) == [
        [[0, 1], [1, 2], [2, 3]],
        [[0, 1]],
        SPANS[:5],
    ]


def test_top_spans_keeps_what_is_above_a_probability():
    # The sigmoids of 2 and 3 are 0.88 and 0.95.
    assert prune(TopSpansPruner(min_probability=0.9), [9]) == [[[0, 1], [1, 2]]]
    assert prune(TopSpansPruner(min_probability=0.99), [9]) == [[]]


def test_a_span_that_crosses_a_better_one_gives_way_to_a_nested_one():
    assert prune(NonCrossingPruner(0.4), [9, 1]) == [[[0, 1], [1, 1], [2, 3]], [[0, 1]]]


@given(st.permutations([[a, b] for a in range(6) for b in range(a - 1, 6)]), st.integers(1, 40))
def test_non_crossing_agrees_with_comparing_sets_of_tokens(best_first, tokens):
    def nests_or_is_apart(one, other):
        one, other = (set(range(first, last + 1)) for first, last in (one, other))
        return one <= other or other <= one or not one & other

    taken = []
    for span in best_first:
        if all(nests_or_is_apart(span, other) for other in taken):
            taken.append(span)
    spans = sorted(best_first)
    scores = [-float(best_first.index(span)) for span in spans]
    [kept] = prune(NonCrossingPruner(0.5), [tokens], spans, scores, [True] * len(spans))
    assert kept == sorted(taken[: max(1, tokens // 2)])
