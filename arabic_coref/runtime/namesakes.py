"""Joins the chains that different passages have for one name.

The network learns from short documents, and often doubts a link to a name that is chapters away.
"""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from arabic_coref.document import Cluster, Document, Kind, Mention, Span
from arabic_coref.text.normalise import bare

# The confidence of such a link. It is set, not calibrated: no labelled document is long enough.
CONFIDENCE = 0.9


def unlinked_repeats(
    document: Document, candidates: Iterable[Span], passage_starts: Sequence[int]
) -> list[Cluster]:
    """The phrases that are in no cluster but come again in another passage, each by itself."""
    by_words: dict[str, set[Span]] = defaultdict(set)
    for start, end in candidates:
        by_words[bare(document.text[start:end])].add((start, end))
    repeated = {
        span
        for spans in by_words.values()
        if len({bisect_right(passage_starts, start) for start, _ in spans}) > 1
        for span in spans
    }
    unlinked = sorted(repeated - {mention.span for mention in document.mentions})
    mentions = (Mention.at(document.text, *span) for span in unlinked)
    return [Cluster((mention,)) for mention in mentions if mention.kind is Kind.NOUN_PHRASE]


def join(clusters: Sequence[Cluster], passage_starts: Sequence[int]) -> list[Cluster]:
    """Each cluster joins the first of its name, if that is in an earlier passage.

    A cluster may have one mention, and is dropped if it stays alone.
    """
    groups: list[list[Mention]] = []
    named = []
    for cluster in _worth_joining(clusters):
        groups.append(list(cluster))
        if name := _usual_name(cluster):
            named.append((name, groups[-1]))

    firsts: dict[str, tuple[int, list[Mention]]] = {}
    for name, group in sorted(named, key=lambda pair: pair[0].span):
        passage = bisect_right(passage_starts, name.start)
        first_passage, first = firsts.setdefault(bare(name.text), (passage, group))
        if first_passage < passage:
            first += group
            group.clear()
    joined = (_in_order(group) for group in groups if len(group) > 1)
    return sorted(joined, key=lambda cluster: cluster[0].span)


def _worth_joining(clusters: Sequence[Cluster]) -> list[Cluster]:
    """The chains, and the lone names that overlap no linked or longer name."""
    kept = [cluster for cluster in clusters if len(cluster) > 1]
    linked = (m for cluster in kept for m in cluster if m.kind is Kind.NAME)
    taken = {offset for name in linked for offset in range(*name.span)}
    lone = (c[0] for c in clusters if len(c) == 1 and c[0].kind is Kind.NAME)
    for name in sorted(lone, key=lambda name: len(name.text), reverse=True):
        if taken.isdisjoint(range(*name.span)):
            kept.append(Cluster((name,)))
            taken.update(range(*name.span))
    return kept


def _usual_name(cluster: Cluster) -> Mention | None:
    """Only the commonest name counts, so that one wrong link cannot merge two people for good."""
    names = [mention for mention in cluster if mention.kind is Kind.NAME]
    counts = Counter(bare(name.text) for name in names)
    return max(names, key=lambda name: counts[bare(name.text)], default=None)


def _in_order(mentions: list[Mention]) -> Cluster:
    first, *rest = sorted(mentions, key=lambda mention: mention.span)
    linked = (replace(m, confidence=CONFIDENCE) if m.confidence is None else m for m in rest)
    return Cluster((first, *linked))
