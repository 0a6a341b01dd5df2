"""Intervals from resampling documents."""

from collections.abc import Callable, Sequence

import numpy as np

_SAMPLES = 1000
_SEED = 0


def interval(counts: np.ndarray, statistic: Callable[[np.ndarray], Sequence[float]]) -> np.ndarray:
    """The 95% percentile interval of each figure that `statistic` computes from summed counts.

    `counts` has a document on its first axis. A figure that is NaN in a sample, as a share of
    nothing is, leaves that sample out. The result has the shape (figures, 2).
    """
    # NumPy promises that RandomState, unlike Generator, draws the same in every version.
    random = np.random.RandomState(_SEED)
    figures = [
        statistic(counts[random.randint(len(counts), size=len(counts))].sum(axis=0))
        for _ in range(_SAMPLES)
    ]
    return np.nanpercentile(figures, [2.5, 97.5], axis=0).T
