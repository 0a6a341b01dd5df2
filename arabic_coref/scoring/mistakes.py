"""Lists what a response gets wrong in one document, and judges each of its links."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from arabic_coref.document import Document, Kind, Mention, Span
from arabic_coref.scoring.matching import match_overlapping
from arabic_coref.scoring.metrics import number_clusters

CATEGORIES = ("missed", "spurious", "wrong_boundary", "split", "merged")

_NOMINAL = (Kind.NAME, Kind.NOUN_PHRASE)


class Mistake(NamedTuple):
    """`other` is the response's span for a wrong boundary, else the earlier mention at issue."""

    category: str
    mention: Mention
    other: Mention | None = None


class Comparison:
    """A key and a response on one text. A span that is in both has the kind that the key gives."""

    def __init__(self, key: Document, response: Document) -> None:
        self.key, self.response = _clusters(key), _clusters(response)
        self.mentions = {m.span: m for m in (*response.mentions, *key.mentions)}

    def mistakes(self) -> Iterator[Mistake]:
        mentions = self.mentions
        near = match_overlapping(
            map(mentions.__getitem__, self.key),
            map(mentions.__getitem__, self.response),
            lambda a, b: (a.kind in _NOMINAL) == (b.kind in _NOMINAL),
        )
        for span in sorted(self.key.keys() - self.response.keys() - set(near.values())):
            yield Mistake("missed", mentions[span])
        for span in sorted(self.response.keys() - self.key.keys() - near.keys()):
            yield Mistake("spurious", mentions[span])
        for response_span, key_span in sorted(near.items()):
            yield Mistake("wrong_boundary", mentions[key_span], mentions[response_span])
        for span, before in _new_parts(self.key, self.response):
            yield Mistake("split", mentions[span], mentions[before])
        for span, before in _new_parts(self.response, self.key):
            yield Mistake("merged", mentions[span], mentions[before])

    def anaphors(self) -> Iterator[Span]:
        """The key's mentions that are not the first of their cluster."""
        seen = set()
        for span, cluster in self.key.items():
            if cluster in seen:
                yield span
            seen.add(cluster)

    def links(self) -> dict[Span, bool]:
        """Whether each later mention of a response cluster is rightly there.

        It is if its key cluster is the one that most of the earlier mentions belong to. Of two
        that tie, the one mentioned last leads.
        """
        votes: Counter[tuple[int, int | None]] = Counter()
        leaders: dict[int, int | None] = {}
        verdicts = {}
        for span, cluster in self.response.items():
            entity = self.key.get(span)
            if cluster in leaders:
                verdicts[span] = entity is not None and entity == leaders[cluster]
            leader = leaders.setdefault(cluster, entity)
            if entity is not None:
                votes[cluster, entity] += 1
                if votes[cluster, entity] >= votes[cluster, leader]:
                    leaders[cluster] = entity
        return verdicts


def _clusters(document: Document) -> dict[Span, int]:
    """The cluster of each span, in text order."""
    return dict(sorted(number_clusters(cluster.spans for cluster in document.clusters).items()))


def _new_parts(own: dict[Span, int], other: dict[Span, int]) -> Iterator[tuple[Span, Span]]:
    """Where one of `own` clusters runs into a further one of `other`, and the mention before."""
    parts = set()
    latest: dict[int, Span] = {}
    for span, cluster in own.items():
        if span in other:
            if cluster in latest and (cluster, other[span]) not in parts:
                yield span, latest[cluster]
            parts.add((cluster, other[span]))
            latest[cluster] = span
