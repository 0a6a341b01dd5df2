"""What holds of every resolved document, whatever its text."""

import unicodedata


def check_contract(document, text):
    assert document.text == text
    spans = [mention.span for mention in document.mentions]
    assert len(spans) == len(set(spans))
    for cluster in document.clusters:
        assert len(cluster) >= 2
        assert cluster.spans == sorted(cluster.spans)
    for mention in document.mentions:
        assert 0 <= mention.start <= mention.end <= len(text)
        assert mention.text == text[mention.start : mention.end]
        assert (mention.kind == "dropped_subject") == (mention.start == mention.end)
        assert bool(mention.heads) == (mention.start < mention.end)
        assert all(mention.start <= start < end <= mention.end for start, end in mention.heads)
        assert mention.confidence is None or 0 <= mention.confidence <= 1
        if mention.end < len(text):  # a letter keeps its diacritics
            assert not unicodedata.combining(text[mention.end])


def spans(document):
    return [cluster.spans for cluster in document.clusters]
