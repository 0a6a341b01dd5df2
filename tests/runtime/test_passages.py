from arabic_coref import Document
from arabic_coref.runtime import passages
from arabic_coref.runtime.network import Passage
from arabic_coref.text.cues import unit_cues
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
