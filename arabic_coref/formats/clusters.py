"""Puts the mentions that a reader found in order."""

from collections.abc import Iterable

from arabic_coref.document import Cluster, Mention


def in_text_order(groups: Iterable[Iterable[Mention]]) -> list[Cluster]:
    """Clusters as a corpus has them, singletons too, but without a span twice in one cluster."""
    clusters = []
    for group in groups:
        if by_span := {mention.span: mention for mention in group}:
            clusters.append(Cluster(tuple(by_span[span] for span in sorted(by_span))))
    return sorted(clusters, key=lambda cluster: cluster.spans)
