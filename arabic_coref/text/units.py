"""Cuts a document into the units that a model reads. Training and prediction both come here."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from arabic_coref.document import Document, Token
from arabic_coref.text.clitics import Cut, Place, cut_eagerly
from arabic_coref.text.final_letters import restore_final_letters
from arabic_coref.text.letters import WAW
from arabic_coref.text.normalise import bare, normalise
from arabic_coref.text.sentences import Word, number_quotations, number_sentences
from arabic_coref.text.words import find_words


@dataclass(slots=True)
class Unit:
    """A word, a part of one, or a mark. Mentions start and end only where units do.

    `start` and `end` are offsets in the source, and `form` is its bare spelling. `gap` is the white
    space before it: none, a space or a line end. Units with the same `speaker` are in one
    quotation, or have one speaker in a corpus that names them; 0 is the narrator.
    """

    start: int
    end: int
    form: str
    place: Place
    gap: str
    sentence: int
    speaker: int

    @property
    def is_stem(self) -> bool:
        """Whether it is the body of a word, rather than a clitic or a mark."""
        return self.place in (Place.WHOLE, Place.STEM) and self.form[:1].isalnum()


def cut_document(document: Document, cut: Callable[[str], Cut] = cut_eagerly) -> list[Unit]:
    """The document's own tokens if it has them, and otherwise its text as `cut_text` cuts it."""
    if document.sentences is None:
        return cut_text(document.text, cut)
    return _keep_tokens(document.text, document.sentences)


def cut_text(text: str, cut: Callable[[str], Cut] = cut_eagerly) -> list[Unit]:
    """The units of raw text. `cut` parts one bare word."""
    normalised = normalise(text)
    located = list(_locate_words(restore_final_letters(normalised.text)))
    words = [word for word, _ in located]
    units = []
    for (word, positions), sentence, speaker in zip(
        located, number_sentences(words), number_quotations(words), strict=True
    ):
        gap, done = word.gap, 0
        for form, place in cut(word.form):
            start = normalised.starts[positions[done]]
            done += len(form)
            end = normalised.ends[positions[done - 1]]
            units.append(Unit(start, end, form, place, gap, sentence, speaker))
            gap = ""
    return units


def _locate_words(text: str) -> Iterator[tuple[Word, Sequence[int]]]:
    """Each word with the positions of its letters. A detached waw rejoins the word after it."""
    spans = list(find_words(text))
    index, previous_end = 0, None
    while index < len(spans):
        start, end = spans[index]
        gap = "\n" if previous_end is None else _gap(text[previous_end:start])
        form = text[start:end]
        positions: Sequence[int] = range(start, end)
        index += 1
        if form == WAW and index < len(spans):
            next_start, next_end = spans[index]
            if text[next_start].isalnum() and _gap(text[end:next_start]) == " ":
                form += text[next_start:next_end]
                positions = [start, *range(next_start, next_end)]
                index, end = index + 1, next_end
        yield Word(form, gap), positions
        previous_end = end


def _gap(between: str) -> str:
    return "\n" if "\n" in between else " " if " " in between else ""


def _keep_tokens(text: str, sentences: list[list[Token]]) -> list[Unit]:
    units: list[Unit] = []
    speakers: dict[str | None, int] = {None: 0}
    for sentence, tokens in enumerate(filter(None, sentences)):
        for token in tokens:
            gap = _gap(bare(text[units[-1].end : token.start])) if units else "\n"
            form = bare(text[token.start : token.end])
            speaker = speakers.setdefault(token.speaker, len(speakers))
            units.append(Unit(token.start, token.end, form, Place.WHOLE, gap, sentence, speaker))
    return units


class UnitFinder:
    """Finds the units of a span, whichever side of it the diacritics at its edges were left on."""

    def __init__(self, text: str, units: Sequence[Unit]) -> None:
        self._letters = normalise(text).starts
        self._first = {self._position(unit.start): i for i, unit in enumerate(units)}
        self._last = {self._position(unit.end): i for i, unit in enumerate(units)}

    def _position(self, offset: int) -> int:
        return bisect_left(self._letters, offset)

    def find(self, start: int, end: int) -> tuple[int, int] | None:
        """The first and last unit, or None if an edge is inside a unit.

        Both are the unit before it for an empty span.
        """
        last = self._last.get(self._position(end))
        first = last if start == end else self._first.get(self._position(start))
        return None if first is None or last is None or first > last else (first, last)
