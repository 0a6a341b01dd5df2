import numpy as np

from arabic_coref import Document
from arabic_coref.runtime import passages
from arabic_coref.runtime.decoding import Decoding
from arabic_coref.runtime.network import Candidates, Passage
from arabic_coref.text.cues import Cue, unit_cues
from arabic_coref.text.units import cut_text


def lengths(text):
    units = cut_text(text)
    whole = Passage(Document(text), units, unit_cues(units))
    return [len(passage.units) for passage in passages.split(whole)]


def test_passages_are_even_and_end_with_a_sentence(monkeypatch):
    monkeypatch.setattr(passages, "PASSAGE_UNITS", 10)
    assert lengths("a b c d\n" * 4) == [8, 8]
    assert lengths("a b c d e f\n" + "a " * 8) == [6, 8]


def test_a_sentence_longer_than_a_passage_is_cut(monkeypatch):
    monkeypatch.setattr(passages, "PASSAGE_UNITS", 10)
    assert lengths("a " * 24) == [8, 8, 8]
    assert lengths("") == []


class LinksNothing:
    """A network that keeps the positions of the candidates that it was last given."""

    decoding = Decoding()

    def link(self, candidates):
        self.seen = candidates.cues[:, Cue.POSITION].tolist()
        count = len(self.seen)
        return np.zeros((count, 1), dtype=int), np.tile([1.0, 0.0], (count, 1))


def seen_with_the_last_line(text):
    """Each line is a passage of three words, and each word is a candidate."""
    units = cut_text(text)
    cues, network = unit_cues(units), LinksNothing()
    linker = passages.Linker(network, 0)
    for start in range(0, len(units), 3):
        rows = cues[start : start + 3]
        spans = np.array([[0, 0], [1, 1], [2, 2]])
        span_cues = np.column_stack([rows, rows, np.ones(3, dtype=int)])
        candidates = Candidates(spans, np.zeros((3, 1)), np.zeros(3), span_cues)
        linker.add(Passage(Document(text), units[start : start + 3], rows), candidates)
    return network.seen


def test_a_passage_sees_the_last_candidates_and_earlier_ones_of_its_words(monkeypatch):
    monkeypatch.setattr(passages, "_RECENT", 1)
    assert seen_with_the_last_line("a b c\nd e f\ng h i\nj b k") == [1, 8, 9, 10, 11]


def test_what_is_remembered_is_bounded(monkeypatch):
    monkeypatch.setattr(passages, "_RECENT", 1)
    monkeypatch.setattr(passages, "_REMEMBERED_WORDS", 6)
    assert seen_with_the_last_line("a b c\nd e f\ng h i\nj b k") == [8, 9, 10, 11]
    assert seen_with_the_last_line("a a a\n" * 10) == [25, 26, 27, 28, 29]
