import math

import pytest
import torch
from allennlp.modules.span_extractors import EndpointSpanExtractor

from arabic_coref.modules.span_extractor import AttentiveEndpointSpanExtractor
from arabic_coref.modules.span_scorers.biaffine import BiaffineSpanScorer
from arabic_coref.modules.span_scorers.feed_forward import FeedForwardSpanScorer
from arabic_coref.modules.span_scorers.span_scorer import Represent
from arabic_coref.modules.spans import enumerate_spans, gold_clusters


def assign(parameter, values):
    parameter.data = torch.tensor(values, dtype=torch.float).view_as(parameter)


def test_spans_stay_inside_a_sentence_and_a_width():
    sentences = torch.tensor([[0, 0, 0, 1, 0]])
    mask = torch.tensor([[True, True, True, True, False]])
    spans, valid = enumerate_spans(sentences, mask, 2, False)
    assert spans[valid].tolist() == [[0, 0], [0, 1], [1, 1], [1, 2], [2, 2], [3, 3]]
    spans, valid = enumerate_spans(sentences[:, 2:], mask[:, 2:], 2, True)
    assert spans[valid].tolist() == [[0, 0], [1, 0], [1, 1], [2, 1]]


def test_a_span_has_the_cluster_of_the_gold_mention_with_both_its_edges():
    spans = torch.tensor([[[0, 0], [0, 1], [1, 1], [2, 1], [3, 3]]])
    gold = torch.tensor([[[2, 1, 4], [0, 1, 7], [-1, -1, -1]]])
    assert gold_clusters(spans, gold).tolist() == [[0, 7, 0, 4, 0]]


def test_a_span_vector_is_its_ends_its_weighted_mean_and_its_width():
    extractor = AttentiveEndpointSpanExtractor(2, max_width=2, width_dim=1)
    assign(extractor.attention.weight, [math.log(3), 0])  # the tokens weigh 1, 3 and 1
    assign(extractor.width_embedding.weight, [-1, -2, -3])
    tokens = torch.tensor([[[0.0, 4], [1, 8], [0, 2]]])
    vectors = extractor(tokens, torch.tensor([[[0, 1], [0, 2], [2, 2], [2, 1]]]))
    expected = [
        [0, 4, 1, 8, 3 / 4, 7, -3],
        [0, 4, 0, 2, 3 / 5, 6, -3],
        [0, 2, 0, 2, 0, 2, -2],
        [1, 8, 1, 8, 1, 8, -1],  # the dropped subject after the second token
    ]
    torch.testing.assert_close(vectors[0], torch.tensor(expected))


def test_the_biaffine_form_has_a_product_two_linear_terms_and_a_constant():
    scorer = BiaffineSpanScorer(1, hidden_dim=1)
    tokens, spans = torch.tensor([[[1.0], [2]]]), torch.tensor([[[0, 0], [0, 1], [1, 1]]])
    mask = torch.ones(1, 3, dtype=torch.bool)
    assert not scorer(tokens, spans, mask).any()

    assign(scorer.start_projection.weight, [2])
    assign(scorer.start_projection.bias, [0])  # starts 2 and 4
    assign(scorer.end_projection.weight, [1])
    assign(scorer.end_projection.bias, [2])  # ends 3 and 4
    assign(scorer.form, [[1000, 100], [10, 1]])
    assert scorer(tokens, spans, mask).tolist() == [[6231, 8241, 16441]]


@pytest.mark.parametrize(
    "make", [lambda: AttentiveEndpointSpanExtractor(4, 2, 3), lambda: EndpointSpanExtractor(4)]
)
def test_the_feed_forward_score_is_an_ffnn_of_the_span_vector(make):
    torch.manual_seed(0)
    extractor, tokens = make(), torch.randn(2, 5, 4)
    sentences = torch.tensor([[0, 0, 0, 1, 1], [0, 0, 1, 1, 1]])
    spans, valid = enumerate_spans(sentences, sentences >= 0, 3, False)
    scorer = FeedForwardSpanScorer(extractor.get_output_dim(), hidden_dim=6).eval()
    w1, b1, w2, b2, w3, b3 = scorer.parameters()
    vectors = extractor(tokens, spans.contiguous())[valid]
    expected = ((vectors @ w1.T + b1).relu() @ w2.T + b2).relu() @ w3[0] + b3
    scores = scorer(tokens, spans, valid, Represent(tokens, extractor))
    torch.testing.assert_close(scores[valid], expected)
