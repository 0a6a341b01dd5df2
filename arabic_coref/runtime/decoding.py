"""From each mention's antecedent probabilities to clusters."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from arabic_coref.document import Cluster, Mention, Span
from arabic_coref.text.units import Unit

_NEGLIGIBLE = 1e-3
_SUREST = 1 - 1e-6


@dataclass(frozen=True)
class Decoding:
    """How a model's probabilities become links.

    # Parameters

    pool_antecedents : `bool`, optional (default = `False`)
        Link each mention to the cluster whose members are likeliest together, rather than to the
        one likeliest antecedent.
    no_antecedent_bias : `float`, optional (default = `0.0`)
        Added to the score of "no antecedent". Above 0, fewer links are made.
    confidence_scale : `float`, optional (default = `1.0`)
    confidence_shift : `float`, optional (default = `0.0`)
        Platt scaling: a link's confidence is sigmoid(scale * logit(probability) + shift).
    """

    pool_antecedents: bool = False
    no_antecedent_bias: float = 0.0
    confidence_scale: float = 1.0
    confidence_shift: float = 0.0

    def confidence(self, probability: float) -> float:
        probability = min(probability, _SUREST)
        logit = math.log(probability / (1 - probability))
        return 1 / (1 + math.exp(-self.confidence_scale * logit - self.confidence_shift))


def source_spans(units: Sequence[Unit], spans: np.ndarray) -> list[Span]:
    """Offsets in the text of spans of units."""
    return [
        (units[first].start if first <= last else units[last].end, units[last].end)
        for first, last in spans.tolist()
    ]


@dataclass
class Chains:
    """Clusters that grow as a document's candidate mentions arrive in text order."""

    decoding: Decoding
    min_confidence: float = 0.0
    spans: list[Span] = field(default_factory=list)
    # For each candidate, the first candidate of its chain.
    roots: list[int] = field(default_factory=list)
    _confidences: list[float | None] = field(default_factory=list)

    def extend(self, spans: list[Span], antecedents: np.ndarray, probabilities: np.ndarray) -> None:
        """Add candidates. `antecedents` count all candidates so far, these too.

        Shape: (candidates, antecedents), and (candidates, 1 + antecedents) with "none" first.
        """
        to_beat = probabilities[:, 0] * math.exp(self.decoding.no_antecedent_bias)
        for span, earlier, row, none in zip(
            spans, antecedents, probabilities[:, 1:], to_beat.tolist(), strict=True
        ):
            likely = np.flatnonzero(row > _NEGLIGIBLE)
            root, confidence = self._link(earlier[likely].tolist(), row[likely].tolist(), none)
            self.spans.append(span)
            self.roots.append(root)
            self._confidences.append(confidence)

    def _link(
        self, earlier: list[int], probabilities: list[float], none: float
    ) -> tuple[int, float | None]:
        total: dict[int, float] = defaultdict(float)
        best: dict[int, float] = defaultdict(float)
        for antecedent, probability in zip(earlier, probabilities, strict=True):
            root = self.roots[antecedent]
            total[root] += probability
            best[root] = max(best[root], probability)
        votes = total if self.decoding.pool_antecedents else best
        if votes and votes[root := max(votes, key=votes.__getitem__)] > none:
            confidence = self.decoding.confidence(total[root])
            if confidence >= self.min_confidence:
                return root, confidence
        return len(self.roots), None

    def clusters(self, text: str) -> list[Cluster]:
        members: dict[int, dict[Span, float | None]] = defaultdict(dict)
        seen = set()
        for span, root, confidence in zip(self.spans, self.roots, self._confidences, strict=True):
            if span not in seen:  # the words of one ligature all have its offsets
                seen.add(span)
                members[root][span] = confidence
        chains = sorted(sorted(chain.items()) for chain in members.values() if len(chain) > 1)
        return [
            Cluster(tuple(Mention.at(text, *span, confidence) for span, confidence in chain))
            for chain in chains
        ]
