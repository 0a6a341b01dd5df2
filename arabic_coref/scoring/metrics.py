"""What each metric counts in one document.

Every count follows from the clusters' sizes and overlaps, so no pair of mentions is ever listed.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from math import comb
from typing import NamedTuple, TypeVar

import numpy as np

Clusters = Iterable[Iterable[Hashable]]
_Mention = TypeVar("_Mention", bound=Hashable)
# The number of mentions that a key cluster and a response cluster share, where they share any.
_Overlaps = Mapping[tuple[int, int], int]


class Counts(NamedTuple):
    """Recall is `recalled / in_key`, and precision is `precise / in_response`."""

    recalled: float
    in_key: float
    precise: float
    in_response: float


def number_clusters(clusters: Iterable[Iterable[_Mention]]) -> dict[_Mention, int]:
    """The cluster of each mention. One that is given twice stays in its first cluster."""
    numbers: dict[_Mention, int] = {}
    for number, cluster in enumerate(clusters):
        for mention in cluster:
            numbers.setdefault(mention, number)
    return numbers


def count(key_clusters: Clusters, response_clusters: Clusters) -> dict[str, Counts]:
    """The counts of each metric. BLANC's are those of "links" and of "non_links"."""
    in_key, in_response = number_clusters(key_clusters), number_clusters(response_clusters)
    key, response = Counter(in_key.values()), Counter(in_response.values())
    overlaps = Counter((k, in_response[m]) for m, k in in_key.items() if m in in_response)
    mirrored = {(r, k): shared for (k, r), shared in overlaps.items()}
    keys, responses, found = len(in_key), len(in_response), overlaps.total()

    muc = found - len(overlaps)
    ceafm = _best_matching(overlaps)
    ceafe = _best_matching(
        {(k, r): 2 * n / (key[k] + response[r]) for (k, r), n in overlaps.items()}
    )
    links = _pairs(overlaps)
    # Of the pairs of mentions that both sides have, those that neither side links.
    non_links = comb(found, 2) - _pairs(_row_sums(overlaps)) - _pairs(_row_sums(mirrored)) + links
    return {
        "muc": Counts(muc, keys - len(key), muc, responses - len(response)),
        "bcub": Counts(_bcub(overlaps, key), keys, _bcub(mirrored, response), responses),
        "ceafm": Counts(ceafm, keys, ceafm, responses),
        "ceafe": Counts(ceafe, len(key), ceafe, len(response)),
        "links": Counts(links, _pairs(key), links, _pairs(response)),
        "non_links": Counts(
            non_links, comb(keys, 2) - _pairs(key), non_links, comb(responses, 2) - _pairs(response)
        ),
        "lea": Counts(
            _lea(overlaps, key, response), keys, _lea(mirrored, response, key), responses
        ),
        "mentions": Counts(found, keys, found, responses),
    }


def _pairs(sizes: Mapping) -> int:
    return sum(comb(size, 2) for size in sizes.values())


def _row_sums(overlaps: _Overlaps) -> Counter[int]:
    sums: Counter[int] = Counter()
    for (own, _), shared in overlaps.items():
        sums[own] += shared
    return sums


def _bcub(overlaps: _Overlaps, sizes: Counter[int]) -> float:
    return sum(shared**2 / sizes[own] for (own, _), shared in overlaps.items())


def _lea(overlaps: _Overlaps, sizes: Counter[int], other_sizes: Counter[int]) -> float:
    """Each cluster's size times the share of its links found. A singleton links to itself."""
    total = 0.0
    for (own, other), shared in overlaps.items():
        if sizes[own] == 1:
            total += other_sizes[other] == 1
        else:
            total += sizes[own] * comb(shared, 2) / comb(sizes[own], 2)
    return total


def _best_matching(similarities: Mapping[tuple[int, int], float]) -> float:
    """The greatest total similarity of a one-to-one matching of key and response clusters."""
    # SciPy takes a second to import, and nothing else in scoring needs it.
    from scipy.optimize import linear_sum_assignment
    from scipy.sparse import coo_matrix
    from scipy.sparse.csgraph import connected_components

    if not similarities:
        return 0.0
    keys, responses = np.array(list(similarities)).T
    values = np.array(list(similarities.values()))
    # Clusters that no chain of overlaps joins are matched apart, which keeps the matrices small.
    nodes = keys.max() + 1 + responses
    graph = coo_matrix((values, (keys, nodes)), shape=(nodes.max() + 1,) * 2)
    components = connected_components(graph, directed=False)[1][keys]
    order = np.argsort(components)
    total = 0.0
    for edges in np.split(order, np.flatnonzero(np.diff(components[order])) + 1):
        rows = np.unique(keys[edges], return_inverse=True)[1]
        columns = np.unique(responses[edges], return_inverse=True)[1]
        costs = np.zeros((rows.max() + 1, columns.max() + 1))
        costs[rows, columns] = -values[edges]
        total -= costs[linear_sum_assignment(costs)].sum()
    return float(total)
