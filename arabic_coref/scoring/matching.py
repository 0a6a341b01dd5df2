"""Pairs mentions that are not the same span: by their heads, or by how much they overlap."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from dataclasses import replace

from arabic_coref.document import Cluster, Document, Mention, Span


def match_overlapping(
    key: Iterable[Mention], response: Iterable[Mention], fits: Callable[[Mention, Mention], bool]
) -> dict[Span, Span]:
    """The key span for each response span that is in no key but overlaps a missed one that `fits`.

    The closest pairs are made first, and a mention is in one pair at most.
    """
    in_key, in_response = ({m.span: m for m in side} for side in (key, response))
    extra = sorted(in_response.keys() - in_key.keys())
    longest = max((end - start for start, end in extra), default=0)
    candidates = []
    for start, end in in_key.keys() - in_response.keys():
        for other in extra[bisect_left(extra, (start - longest,)) : bisect_left(extra, (end,))]:
            shared = min(end, other[1]) - max(start, other[0])
            if shared > 0 and fits(in_key[start, end], in_response[other]):
                closeness = shared / (max(end, other[1]) - min(start, other[0]))
                candidates.append((-closeness, (start, end), other))
    matches: dict[Span, Span] = {}
    taken = set()
    for _, key_span, response_span in sorted(candidates):
        if key_span not in taken and response_span not in matches:
            matches[response_span] = key_span
            taken.add(key_span)
    return matches


def match_heads(key: Document, response: Document) -> list[list[Span]]:
    """The response's clusters, with a key mention's span for each that has that mention's heads."""
    matches = match_overlapping(
        with_heads(key).mentions,
        with_heads(response).mentions,
        lambda a, b: bool(a.heads) and set(a.heads) == set(b.heads),
    )
    return [[matches.get(span, span) for span in cluster.spans] for cluster in response.clusters]


def with_heads(document: Document) -> Document:
    """Finds heads, and tells names from noun phrases, for the mentions that came without heads."""
    if all(mention.heads or not mention.text for mention in document.mentions):
        return document
    from arabic_coref.syntax import annotate  # loads a tagger, which exact scoring never needs

    found = {mention.span: mention for mention in annotate(document).mentions}
    clusters = [
        Cluster(tuple(mention if mention.heads else found[mention.span] for mention in cluster))
        for cluster in document.clusters
    ]
    return replace(document, clusters=clusters)
