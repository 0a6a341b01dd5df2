from dataclasses import replace

import pytest

from arabic_coref.document import Cluster, Document
from arabic_coref.scoring import error_report
from arabic_coref.scoring.mistakes import Comparison

TEXT = "a b c d e f g h"


def lettered(*clusters):
    return Document.from_spans(
        TEXT, [[(TEXT.index(m), TEXT.index(m) + 1) for m in c] for c in clusters]
    )


def test_chains_are_split_or_merged_once_for_each_further_part():
    comparison = Comparison(lettered("abcd", "ef"), lettered("ac", "bdef"))
    found = [(m.category, m.mention.text, m.other.text) for m in comparison.mistakes()]
    assert found == [("split", "b", "a"), ("merged", "e", "d")]


def test_a_pronoun_inside_a_missed_phrase_is_not_a_wrong_boundary():
    key, response = (Document.from_spans("كتابها", [[span]]) for span in [(0, 6), (4, 6)])
    assert [m.category for m in Comparison(key, response).mistakes()] == ["missed", "spurious"]


def test_a_link_is_right_when_it_agrees_with_most_earlier_mentions():
    links = Comparison(lettered("bce", "df"), lettered("abcdefg")).links()
    verdicts = {TEXT[start]: right for (start, _), right in links.items()}
    assert verdicts == {"b": False, "c": True, "d": False, "e": True, "f": False, "g": False}


def test_links_are_counted_in_their_confidence_band():
    confidences = [None, 0.95, 0.9, 0.99, 1.0]
    mentions = zip(lettered("abcde").mentions, confidences, strict=True)
    response = Document(TEXT, [Cluster(tuple(replace(m, confidence=c) for m, c in mentions))])
    bands = error_report([(lettered("abce"), response)])["confidence"]
    found = [(b["above"], b["links"], b["precision"] and b["precision"]["value"]) for b in bands]
    assert found == [(0, 0, None), (0.5, 0, None), (0.7, 1, 1), (0.9, 3, pytest.approx(2 / 3))]
