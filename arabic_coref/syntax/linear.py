"""A linear model over named features."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np


class Linear:
    """One row of `weights` a feature, one column a class."""

    def __init__(self, features: Sequence[str], weights: np.ndarray) -> None:
        self.features = features
        self.weights = weights.astype(np.float32)
        self._rows = {name: row for row, name in enumerate(features)}

    def score(self, features: Iterable[str]) -> np.ndarray:
        rows = self._rows
        return self.weights.take([rows[name] for name in features if name in rows], 0).sum(axis=0)


def design_matrix(instances: Sequence[Sequence[str]], at_least: int) -> tuple[list[str], Any]:
    """The features met `at_least` so often, and a sparse matrix of which each instance has."""
    from scipy.sparse import csr_matrix

    counts = Counter(name for instance in instances for name in instance)
    features = sorted(name for name, count in counts.items() if count >= at_least)
    column = {name: index for index, name in enumerate(features)}
    rows = [[column[name] for name in instance if name in column] for instance in instances]
    columns = [index for row in rows for index in row]
    offsets = np.cumsum([0, *map(len, rows)])
    matrix = csr_matrix((np.ones(len(columns)), columns, offsets), (len(rows), len(features)))
    matrix.sum_duplicates()
    return features, matrix
