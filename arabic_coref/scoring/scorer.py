"""Sums the counts of documents, and turns them into recall, precision and F1."""

from collections.abc import Iterable, Sequence
from statistics import fmean

import numpy as np

from arabic_coref.document import Span
from arabic_coref.scoring import bootstrap
from arabic_coref.scoring.metrics import Clusters, Counts, count

Score = dict[str, float]

_COUNTED = ("muc", "bcub", "ceafm", "ceafe", "links", "non_links", "lea", "mentions")
_METRICS = ("muc", "bcub", "ceafm", "ceafe", "blanc", "lea", "mentions", "conll")


class Scorer:
    """Scores a corpus, a document at a time. Singletons count, as in the official scorer."""

    def __init__(self) -> None:
        self._documents: list[list[Counts]] = []

    def add(self, key_clusters: Clusters, response_clusters: Clusters) -> None:
        """Adds one document. Its mentions can be any hashable values, such as spans."""
        counts = count(key_clusters, response_clusters)
        self._documents.append([counts[name] for name in _COUNTED])

    def scores(self) -> dict[str, Score]:
        """The recall, precision and F1 of each metric, from 0 to 1."""
        return _scores(self._counts().sum(axis=0))

    def intervals(self) -> dict[str, tuple[float, float]]:
        """The 95% bootstrap interval of each metric's F1, over documents. It is seeded."""
        bounds = bootstrap.interval(
            self._counts(), lambda totals: [score["f1"] for score in _scores(totals).values()]
        )
        return dict(zip(_METRICS, map(tuple, bounds.tolist()), strict=True))

    def _counts(self) -> np.ndarray:
        # Shape: (documents, counted, 4)
        return np.array(self._documents or [[Counts(0, 0, 0, 0)] * len(_COUNTED)], dtype=float)


def overt(clusters: Iterable[Iterable[Span]]) -> list[list[Span]]:
    """The clusters without dropped subjects, and then without singletons."""
    written = ([(start, end) for start, end in cluster if start != end] for cluster in clusters)
    return [cluster for cluster in written if len(cluster) > 1]


def score_counts(counts: Counts) -> Score:
    """Recall, precision and F1. A share of nothing is 0."""
    recall = counts.recalled / counts.in_key if counts.in_key else 0.0
    precision = counts.precise / counts.in_response if counts.in_response else 0.0
    f1 = 2 * recall * precision / (recall + precision) if recall + precision else 0.0
    return {"recall": recall, "precision": precision, "f1": f1}


def _scores(totals: np.ndarray) -> dict[str, Score]:
    counts = {name: Counts(*row) for name, row in zip(_COUNTED, totals.tolist(), strict=True)}
    scores = {name: score_counts(counts[name]) for name in _COUNTED}
    # BLANC leaves out a kind of pair that the key has none of (Luo et al. 2014).
    kinds = [name for name in ("links", "non_links") if counts[name].in_key] or ["links"]
    scores["blanc"] = _mean([scores[name] for name in kinds])
    scores["conll"] = _mean([scores["muc"], scores["bcub"], scores["ceafe"]])
    return {name: scores[name] for name in _METRICS}


def _mean(scores: Sequence[Score]) -> Score:
    return {figure: fmean(score[figure] for score in scores) for figure in scores[0]}
