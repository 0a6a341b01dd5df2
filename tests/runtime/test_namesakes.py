from dataclasses import replace

from arabic_coref import Cluster, Document, Kind, Mention
from arabic_coref.runtime import namesakes

PASSAGE_STARTS = [0, 100, 200]


def chain(*mentions):
    """Each mention is its start and its text. A capital letter makes it a name."""
    first, *rest = (
        Mention(start, start + len(text), text, Kind.NAME if text.istitle() else Kind.NOUN_PHRASE)
        for start, text in mentions
    )
    return Cluster((first, *(replace(mention, confidence=0.7) for mention in rest)))


def joined(*clusters):
    return [[m.start for m in cluster] for cluster in namesakes.join(clusters, PASSAGE_STARTS)]


def test_chains_and_lone_mentions_of_one_name_become_one_chain():
    clusters = [chain((0, "Ali"), (9, "he")), chain((210, "Ali"), (220, "he")), chain((110, "Ali"))]
    [cluster] = namesakes.join(clusters, PASSAGE_STARTS)
    expected = [(0, None), (9, 0.7), (110, 0.9), (210, 0.9), (220, 0.7)]
    assert [(mention.start, mention.confidence) for mention in cluster] == expected


def test_namesakes_that_one_passage_tells_apart_stay_apart():
    first, second = chain((0, "Ali"), (9, "he")), chain((20, "Ali"), (30, "he"))
    assert joined(first, second) == [[0, 9], [20, 30]]


def test_common_nouns_are_not_joined_and_what_stays_alone_is_dropped():
    men = chain((0, "man"), (9, "he")), chain((100, "man"), (109, "he")), chain((200, "man"))
    assert joined(*men, chain((50, "Ali"))) == [[0, 9], [100, 109]]


def test_a_wrong_link_does_not_merge_two_people():
    ali = chain((0, "Omar"), (10, "Ali"), (20, "Ali"))
    assert joined(ali, chain((100, "Omar"), (110, "he")), chain((200, "Ali"))) == [
        [0, 10, 20, 200],
        [100, 110],
    ]


def test_a_part_of_a_name_is_not_a_second_mention():
    lone = [chain((start, text)) for start in (0, 100) for text in ("Ali", "Ali Omar")]
    [cluster] = namesakes.join(lone, PASSAGE_STARTS)
    assert cluster.spans == [(0, 8), (100, 108)]


def test_unlinked_phrases_count_if_another_passage_has_them_in_any_spelling():
    document = Document.from_spans("أحمد هو عمر عمر\nاحمد هو احمد هو", [[(24, 28), (29, 31)]])
    candidates = [(0, 4), (5, 7), (8, 11), (12, 15), (16, 20), (21, 23), (24, 28), (29, 31)]
    repeats = namesakes.unlinked_repeats(document, candidates, [0, 16])
    assert [cluster.spans for cluster in repeats] == [[(0, 4)], [(16, 20)]]
