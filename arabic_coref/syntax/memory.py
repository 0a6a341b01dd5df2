"""A yes/no classifier that decides as TiMBL does by default: IB1, overlap, gain ratio, k = 1."""

from collections.abc import Sequence

import numpy as np

Instance = Sequence[str]

_SAME_DISTANCE = 1e-12
_WORKING_MEGABYTES = 16


class Memory:
    """Distinct training instances, each with how often it was a no and a yes.

    `values` lists each feature's values, and `instances` holds their indices.
    """

    def __init__(self, values: list[list[str]], instances: np.ndarray, votes: np.ndarray) -> None:
        self.values = values
        self.instances = instances  # Shape: (instances, features)
        self.votes = votes  # Shape: (instances, 2)
        self.weights = np.array([_gain_ratio(column, votes) for column in instances.T])
        self._codes = [{value: code for code, value in enumerate(column)} for column in values]

    @classmethod
    def of(cls, instances: Sequence[Instance], labels: Sequence[bool]) -> "Memory":
        values = [sorted(set(column)) for column in zip(*instances, strict=True)]
        codes = [{value: code for code, value in enumerate(column)} for column in values]
        distinct, which = _distinct(instances, codes)
        votes = np.zeros((len(distinct), 2), dtype=np.int32)
        np.add.at(votes, (np.array(which), np.array(labels, dtype=int)), 1)
        return cls(values, distinct, votes)

    def classify(self, instances: Sequence[Instance]) -> list[bool]:
        from sklearn.metrics import pairwise_distances_chunked

        if not instances:
            return []
        distinct, which = _distinct(instances, self._codes)
        chunks = pairwise_distances_chunked(
            distinct.astype(float),
            self.instances.astype(float),
            metric="hamming",
            w=self.weights if self.weights.any() else None,
            reduce_func=lambda distances, _: [self._vote(row) for row in distances],
            working_memory=_WORKING_MEGABYTES,
        )
        decisions = [decision for chunk in chunks for decision in chunk]
        return [decisions[index] for index in which]

    def _vote(self, distances: np.ndarray) -> bool:
        """All at the nearest distance vote. A tie adds the next; a second goes to the commoner."""
        nearest = distances <= distances.min() + _SAME_DISTANCE
        no, yes = self.votes[nearest].sum(axis=0)
        if no == yes and not nearest.all():
            nearest = distances <= distances[~nearest].min() + _SAME_DISTANCE
            no, yes = self.votes[nearest].sum(axis=0)
        if no == yes:
            no, yes = self.votes.sum(axis=0)
        return bool(yes > no)


def _distinct(
    instances: Sequence[Instance], codes: Sequence[dict[str, int]]
) -> tuple[np.ndarray, list[int]]:
    """The distinct instances in code, and which of them each is. Unseen values are all -1."""
    rows: dict[tuple[int, ...], int] = {}
    which = []
    for instance in instances:
        row = tuple(code.get(value, -1) for code, value in zip(codes, instance, strict=True))
        which.append(rows.setdefault(row, len(rows)))
    return np.array(list(rows), dtype=np.int32), which


def _entropy(counts: np.ndarray) -> float:
    shares = counts[counts > 0] / counts.sum()
    return float(-(shares * np.log2(shares)).sum())


def _gain_ratio(column: np.ndarray, votes: np.ndarray) -> float:
    """The mutual information of a feature and the class, over the feature's own entropy."""
    # Shape: (values, 2)
    table = np.stack([np.bincount(column, weights=count) for count in votes.T], axis=1)
    split = _entropy(table.sum(axis=1))
    gain = _entropy(table.sum(axis=0)) + split - _entropy(table)
    return max(gain, 0.0) / split if split > 0 else 0.0
