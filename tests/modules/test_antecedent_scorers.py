import math

import pytest
import torch

from arabic_coref.modules.antecedent_scorers.antecedent_scorer import Antecedents
from arabic_coref.modules.antecedent_scorers.coarse_to_fine import CoarseToFineScorer
from arabic_coref.modules.antecedent_scorers.second_order import SecondOrderScorer
from arabic_coref.modules.pair_features.distance import Distance
from arabic_coref.modules.pair_features.genre import Genre
from arabic_coref.modules.pair_features.pair_feature import Side, span_cues
from arabic_coref.modules.pair_features.same_speaker import SameSpeaker
from arabic_coref.text.cues import NUM_CUES, Cue

SPEAKERS = [1, 2, 1, 1, 2]
GENRE = 2


def test_the_loss_is_minus_the_log_of_the_right_antecedents_summed_probability():
    # The exponentials of the scores. "No antecedent" adds 1 to each row, and 99 is masked.
    weights = [[99, 99, 99], [2, 99, 99], [3, 4, 99], [5, 1, 3], [1, 1, 1]]
    antecedents = Antecedents(
        indices=torch.arange(3).expand(1, 5, 3),
        scores=torch.tensor([weights]).log(),
        mask=torch.tensor([weights]) != 99,
    )
    clusters = torch.tensor([[7, 0, 7, 7, 0]])
    mask = torch.tensor([[True, True, True, True, False]])
    expected = -math.log(1 * (1 / 3) * (3 / 8) * ((5 + 3) / 10))
    assert antecedents.loss(clusters, mask).item() == pytest.approx(expected)


def test_two_spans_that_are_no_mentions_are_not_each_others_antecedent():
    antecedents = Antecedents(
        torch.zeros(1, 2, 1).long(),
        torch.full((1, 2, 1), math.log(3)),
        torch.tensor([[[0], [1]]]) > 0,
    )
    loss = antecedents.loss(torch.zeros(1, 2).long(), torch.ones(1, 2).bool())
    assert loss.item() == pytest.approx(-math.log(1 / 4))


def test_distances_fall_into_the_papers_buckets():
    distances = torch.tensor([1, 4, 5, 7, 8, 15, 16, 31, 32, 63, 64, 999])
    buckets = Distance()(Side(distances, None), Side(torch.tensor(0), None))
    assert buckets.tolist() == [1, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9, 9]


def coarse_by_hand(scorer, vectors, mention_scores):
    """For each span, its two best earlier spans by s_m(i) + s_m(j) + M_iᵀ W M_j."""
    rows = []
    for i, anaphor in enumerate(vectors):
        scores = {
            j: mention_scores[i]
            + mention_scores[j]
            + anaphor @ scorer.bilinear.weight.T @ vectors[j]
            for j in range(i)
        }
        rows.append({j: scores[j] for j in sorted(scores, key=scores.get)[-2:]})
    return rows


def fine_by_hand(scorer, vectors, coarse):
    """Adds FFNN([M_i, M_j, M_i ∘ M_j, features]), a pair at a time."""
    parts = (scorer.from_anaphor, scorer.from_antecedent, scorer.from_product)
    w1, b1 = torch.cat([part.weight for part in parts], 1), scorer.from_anaphor.bias
    w2, b2, w3, b3 = scorer.rest.parameters()
    distance, speaker, genre = (embedding.weight for embedding in scorer.embeddings)

    def fine(i, j):
        features = distance[i - j], speaker[int(SPEAKERS[i] == SPEAKERS[j])], genre[GENRE]
        pair = torch.cat([vectors[i], vectors[j], vectors[i] * vectors[j], *features])
        return (w3 @ (w2 @ (w1 @ pair + b1).relu() + b2).relu() + b3)[0]

    return [{j: score + fine(i, j) for j, score in row.items()} for i, row in enumerate(coarse)]


def blend_by_hand(scorer, vectors, scores):
    for vector, row in zip(vectors, scores, strict=True):
        total = 1 + sum(score.exp() for score in row.values())
        expected = (vector + sum(score.exp() * vectors[j] for j, score in row.items())) / total
        gate = (scorer.gate.weight @ torch.cat([vector, expected]) + scorer.gate.bias).sigmoid()
        yield gate * expected + (1 - gate) * vector


@pytest.mark.parametrize("kind", [CoarseToFineScorer, SecondOrderScorer])
@torch.no_grad()
def test_the_scores_are_the_papers_equations(kind):
    torch.manual_seed(0)
    features = [Distance(), SameSpeaker(), Genre(2)]
    scorer = kind(3, max_antecedents=2, hidden_dim=8, features=features, feature_dim=2).eval()
    for parameter in scorer.parameters():
        parameter.normal_(std=0.5)
    # Five spans, and one of padding.
    vectors, mention_scores, mask = torch.randn(6, 3), torch.randn(6), torch.arange(6) < 5
    cues = torch.zeros(1, 6, NUM_CUES, dtype=torch.long)
    cues[0, :5, Cue.SPEAKER], cues[0, :, Cue.GENRE] = torch.tensor(SPEAKERS), GENRE
    cues = span_cues(cues, torch.arange(6).view(1, 6, 1).expand(1, 6, 2))
    found = scorer(vectors[None], mention_scores[None], mask[None], cues)

    coarse = coarse_by_hand(scorer, vectors[:5], mention_scores)
    expected = fine_by_hand(scorer, vectors, coarse)
    if kind is SecondOrderScorer:
        expected = fine_by_hand(scorer, list(blend_by_hand(scorer, vectors[:5], expected)), coarse)
    for row, indices, scores, kept in zip([*expected, {}], *(t[0] for t in found), strict=True):
        actual = dict(zip(indices[kept].tolist(), scores[kept].tolist(), strict=True))
        assert actual == pytest.approx({j: score.item() for j, score in row.items()}, abs=1e-5)
