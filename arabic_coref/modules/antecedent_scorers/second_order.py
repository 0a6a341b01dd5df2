from typing import Any

import torch

from arabic_coref.modules.antecedent_scorers.antecedent_scorer import Antecedents, AntecedentScorer
from arabic_coref.modules.antecedent_scorers.coarse_to_fine import CoarseToFineScorer


@AntecedentScorer.register("second_order")
class SecondOrderScorer(CoarseToFineScorer):
    """Scores as `coarse_to_fine` does, blends each span with its expected antecedent, and repeats.

    a_i = Σ_j P(j | i) M_j, where "no antecedent" stands for M_i itself. With f = σ(W [M_i, a_i]),
    M_i becomes f ∘ a_i + (1 - f) ∘ M_i. Only s_a is computed again: the shortlist stays.

    # Parameters

    input_dim : `int`
        The width of M. The other parameters are those of `coarse_to_fine` too.
    """

    def __init__(self, input_dim: int, **kwargs: Any) -> None:
        super().__init__(input_dim, **kwargs)
        self.gate = torch.nn.Linear(2 * input_dim, input_dim)

    def forward(
        self,
        vectors: torch.Tensor,
        mention_scores: torch.Tensor,
        mask: torch.Tensor,
        cues: torch.Tensor | None = None,
    ) -> Antecedents:
        coarse = self.shortlist(vectors, mention_scores, mask, cues)
        features = self.embed_features(coarse, cues)
        # Shape: (batch, spans, 1 + antecedents)
        chances = self.refine(coarse, vectors, features).log_probabilities().exp()
        # Shape: (batch, spans, spans)
        attention = torch.diag_embed(chances[..., 0]).scatter_add(
            2, coarse.indices, chances[..., 1:]
        )
        # Shape: (batch, spans, input_dim)
        expected = attention @ vectors
        gate = self.gate(torch.cat([vectors, expected], -1)).sigmoid()
        return self.refine(coarse, torch.lerp(vectors, expected, gate), features)
