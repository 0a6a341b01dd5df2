from typing import Optional

import torch
from torch.nn import Dropout, Embedding, Linear, ModuleList, ReLU, Sequential

from arabic_coref.modules.antecedent_scorers.antecedent_scorer import Antecedents, AntecedentScorer
from arabic_coref.modules.pair_features.pair_feature import PairFeature, Side
from arabic_coref.modules.spans import IMPOSSIBLE, select


@AntecedentScorer.register("coarse_to_fine")
class CoarseToFineScorer(AntecedentScorer):
    """s = s_m(i) + s_m(j) + s_c(i, j) + s_a(i, j), as in Lee, He and Zettlemoyer (2018).

    The coarse score s_c = M_iᵀ W M_j picks each span's best antecedents, and only those get the
    fine score s_a = FFNN([M_i, M_j, M_i ∘ M_j, features]).

    # Parameters

    input_dim : `int`
        The width of M.
    max_antecedents : `int`, optional (default = `50`)
    hidden_dim : `int`, optional (default = `150`)
    num_layers : `int`, optional (default = `2`)
        The FFNN's hidden layers.
    dropout : `float`, optional (default = `0.2`)
    features : `List[PairFeature]`, optional
        What the fine score sees.
    feature_dim : `int`, optional (default = `20`)
    coarse_features : `List[PairFeature]`, optional
        Each adds a learned number a bucket to the coarse score.
    """

    def __init__(
        self,
        input_dim: int,
        max_antecedents: int = 50,
        hidden_dim: int = 150,
        num_layers: int = 2,
        dropout: float = 0.2,
        features: Optional[list[PairFeature]] = None,
        feature_dim: int = 20,
        coarse_features: Optional[list[PairFeature]] = None,
    ) -> None:
        super().__init__()
        self._max_antecedents = max_antecedents
        self._features = features or []
        self._coarse_features = coarse_features or []

        self.bilinear = Linear(input_dim, input_dim, bias=False)
        torch.nn.init.normal_(self.bilinear.weight, std=1 / input_dim)
        self.coarse_biases = ModuleList(Embedding(f.num_buckets, 1) for f in self._coarse_features)
        for bias in self.coarse_biases:
            torch.nn.init.zeros_(bias.weight)

        # The FFNN's first layer is kept in parts, so that only M_i ∘ M_j is multiplied once a pair.
        self.from_anaphor = Linear(input_dim, hidden_dim)
        self.from_antecedent = Linear(input_dim, hidden_dim, bias=False)
        self.from_product = Linear(input_dim + feature_dim * len(self._features), hidden_dim, False)
        self.embeddings = ModuleList(Embedding(f.num_buckets, feature_dim) for f in self._features)
        layers = []
        for output_dim in [hidden_dim] * (num_layers - 1) + [1]:
            layers += [ReLU(), Dropout(dropout), Linear(hidden_dim, output_dim)]
        self.rest = Sequential(*layers)

    def forward(
        self,
        vectors: torch.Tensor,
        mention_scores: torch.Tensor,
        mask: torch.Tensor,
        cues: torch.Tensor | None = None,
    ) -> Antecedents:
        coarse = self.shortlist(vectors, mention_scores, mask, cues)
        return self.refine(coarse, vectors, self.embed_features(coarse, cues))

    def shortlist(
        self,
        vectors: torch.Tensor,
        mention_scores: torch.Tensor,
        mask: torch.Tensor,
        cues: torch.Tensor | None,
    ) -> Antecedents:
        """The best earlier spans by s_m(i) + s_m(j) + s_c(i, j)."""
        anaphor = _anaphors(mask, cues)
        antecedent = Side(anaphor.rank.transpose(1, 2), anaphor.cues.transpose(1, 2))
        # Shape: (batch, spans, spans)
        scores = self.bilinear(vectors) @ vectors.transpose(1, 2)
        scores = scores + mention_scores.unsqueeze(2) + mention_scores.unsqueeze(1)
        for feature, bias in zip(self._coarse_features, self.coarse_biases, strict=True):
            scores = scores + bias(feature(anaphor, antecedent)).squeeze(-1)
        possible = (antecedent.rank < anaphor.rank) & mask.unsqueeze(2) & mask.unsqueeze(1)

        count = mask.long().sum(1).max().clamp(1, self._max_antecedents)
        # Shape: (batch, spans, antecedents)
        scores, indices = scores.masked_fill(~possible, IMPOSSIBLE).topk(count)
        return Antecedents(indices, scores, possible.gather(2, indices))

    def embed_features(self, coarse: Antecedents, cues: torch.Tensor | None) -> list[torch.Tensor]:
        """Shape of each: (batch, spans, antecedents, feature_dim)"""
        anaphor = _anaphors(coarse.mask[..., 0], cues)
        antecedent = Side(coarse.indices, select(anaphor.cues[:, :, 0], coarse.indices))
        return [
            embedding(feature(anaphor, antecedent).expand_as(coarse.indices))
            for feature, embedding in zip(self._features, self.embeddings, strict=True)
        ]

    def refine(
        self, coarse: Antecedents, vectors: torch.Tensor, features: list[torch.Tensor]
    ) -> Antecedents:
        """Add s_a to the shortlist's scores."""
        # Shape: (batch, spans, antecedents, input_dim)
        product = vectors.unsqueeze(2) * select(vectors, coarse.indices)
        # Shape: (batch, spans, antecedents, hidden_dim)
        hidden = (
            self.from_anaphor(vectors).unsqueeze(2)
            + select(self.from_antecedent(vectors), coarse.indices)
            + self.from_product(torch.cat([product, *features], -1))
        )
        return coarse._replace(scores=coarse.scores + self.rest(hidden).squeeze(-1))


def _anaphors(mask: torch.Tensor, cues: torch.Tensor | None) -> Side:
    """Every span as the later side of a pair. Shape: (batch, spans, 1, ...)"""
    rank = torch.ones_like(mask, dtype=torch.long).cumsum(1).unsqueeze(2) - 1
    return Side(rank, (rank if cues is None else cues).unsqueeze(2))
