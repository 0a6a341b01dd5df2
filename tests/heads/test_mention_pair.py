from dataclasses import replace

from arabic_coref.document import Cluster, Document, Token
from arabic_coref.heads.mention_pair import MentionPairResolver


def document(nouns, head):
    """A mention "big NOUN" for each letter, linked where the letters match, with this head word."""
    text = "".join(f"big {noun} " for noun in nouns)
    starts = range(0, len(text), 6)
    words = [(Token(s, s + 3, upos="ADJ"), Token(s + 4, s + 5, upos="NOUN")) for s in starts]
    chains = [[(s, s + 5) for s in starts if text[s + 4] == noun] for noun in set(nouns)]
    plain = Document.from_spans(text, chains, sentences=[list(pair) for pair in words])
    first, last = [(0, 3), (4, 5)][head]
    clusters = [
        Cluster(tuple(replace(m, heads=((m.start + first, m.start + last),)) for m in cluster))
        for cluster in plain.clusters
    ]
    return replace(plain, clusters=clusters)


def chains(nouns, head):
    resolver = MentionPairResolver([document("abacbcab", head), document("deedfdff", head)], "en")
    [resolved] = resolver.resolve([document(nouns, head)])
    return ["".join(mention.text[-1] for mention in cluster) for cluster in resolved.clusters]


def test_mentions_are_linked_through_their_heads_and_nothing_else():
    assert chains("xyzxyx", head=1) == ["xxx", "yy"]
    assert chains("xyzxyx", head=0) != ["xxx", "yy"]


def test_the_same_head_is_found_beyond_the_window():
    assert chains("xabcdefghijklmnopqrstx", head=1) == ["xx"]
