"""Where sentences begin, and which words are quoted."""

from collections.abc import Sequence
from typing import NamedTuple

MAX_SENTENCE_WORDS = 200

_STOPS = frozenset(".!?\N{ARABIC QUESTION MARK}\N{ARABIC FULL STOP}")
_QUOTES = frozenset('"«»“”„')
_CLOSERS = _QUOTES | frozenset(")]")


class Word(NamedTuple):
    """A word or mark, and the white space before it: none, a space or a line end."""

    form: str
    gap: str


def number_sentences(words: Sequence[Word]) -> list[int]:
    """The sentence of each word. One ends at a line end, a stop, or `MAX_SENTENCE_WORDS`."""
    numbers: list[int] = []
    sentence, length, stopped = 0, 0, False
    for index, (form, gap) in enumerate(words):
        follows_stop = stopped and gap != "" and form not in _STOPS
        if length and (gap == "\n" or follows_stop or length >= MAX_SENTENCE_WORDS):
            sentence, length = sentence + 1, 0
        if form in _STOPS:
            before = words[index - 1].form if index else ""
            stopped = not (form == "." and len(before) == 1 and before.isalpha())  # an initial
        elif form not in _CLOSERS or not length:
            stopped = False
        numbers.append(sentence)
        length += 1
    return numbers


def number_quotations(words: Sequence[Word]) -> list[int]:
    """The quotation that each word is in, counted from 1, or 0 outside any.

    A quotation runs between quotation marks, or from a colon that none follows. A line end closes
    it, so that one unmatched mark cannot turn the rest of a document inside out.
    """
    numbers: list[int] = []
    count, opener = 0, ""
    for index, (form, gap) in enumerate(words):
        if gap == "\n":
            opener = ""
        before = words[index - 1].form if index else ""
        if form in _QUOTES and opener in _QUOTES:
            opener = ""
        elif not opener and form in _QUOTES:
            count, opener = count + 1, form
        elif not opener and before == ":" and not form.isdigit():
            count, opener = count + 1, before
        numbers.append(count if opener else 0)
    return numbers
