"""Makes a text out of the rows of a tokenised corpus."""

from collections.abc import Sequence
from typing import Any

from arabic_coref.document import MAX_CHARACTERS, Span, Token
from arabic_coref.errors import InputError
from arabic_coref.formats.files import TOO_LONG


class Builder:
    """Joins tokens into a text. `gap` is what will stand before the next token."""

    def __init__(self) -> None:
        self.gap = ""
        self.rows: list[Span] = []
        self.sentence: list[Token] = []
        self.sentences: list[list[Token]] = []
        self._pieces: list[str] = []
        self._length = 0

    def add(self, form: str, **fields: Any) -> None:
        """Adds a token, with the fields of `Token` that the corpus gives."""
        self._write_gap()
        start = self._length
        self._write(form)
        self.sentence.append(Token(start, self._length, **fields))
        self.rows.append((start, self._length))

    def add_empty(self) -> None:
        """Adds a row that has no text, straight after the sentence's last token."""
        if not self.sentence:
            self._write_gap()
        self.rows.append((self._length, self._length))

    def end_sentence(self) -> None:
        if self.sentence:
            self.sentences.append(self.sentence)
            self.sentence = []

    def span(self, rows: Sequence[int]) -> Span:
        """The characters of these rows. Empty rows at either edge add none."""
        start = next((self.rows[row][0] for row in rows if self._is_written(row)), None)
        if start is None:
            return self.rows[rows[0]]
        return start, next(self.rows[row][1] for row in reversed(rows) if self._is_written(row))

    def text(self) -> str:
        return "".join(self._pieces)

    def _is_written(self, row: int) -> bool:
        return self.rows[row][0] < self.rows[row][1]

    def _write_gap(self) -> None:
        self._write(self.gap)
        self.gap = ""

    def _write(self, piece: str) -> None:
        self._pieces.append(piece)
        self._length += len(piece)
        if self._length > MAX_CHARACTERS:
            raise InputError(TOO_LONG)
