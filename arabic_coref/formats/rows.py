"""Lays a document out as rows, for the formats that give each token one."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

import regex

from arabic_coref.document import Document, Span, Token
from arabic_coref.errors import InputError
from arabic_coref.text.clitics import Place
from arabic_coref.text.units import cut_text

_CHUNK = regex.compile(r"[^\s\p{Cc}]+")
_VISIBLE = regex.compile(r"\P{Cf}")


class Rows:
    """The document's sentences, cut so that each of `spans` is a run of whole rows.

    A row is a token, or an empty token for a dropped subject.
    """

    def __init__(self, document: Document, spans: Iterable[Span]) -> None:
        self._id = document.id
        ordered = sorted(set(spans))
        sentences = document.sentences
        if sentences is None:
            sentences = _tokenise(document.text, ordered)
        edges = sorted({edge for span in ordered for edge in span})
        self.sentences = [_cut_sentence(document.text, s, edges) for s in sentences if s]
        self._add_empty_rows([start for start, end in ordered if start == end])

        rows = [token for sentence in self.sentences for token in sentence]
        self._written = [i for i, token in enumerate(rows) if token.start < token.end]
        self._starts = [rows[i].start for i in self._written]
        self._ends = [rows[i].end for i in self._written]
        self._empty = {token.start: i for i, token in enumerate(rows) if token.start == token.end}

    def find(self, span: Span) -> Span:
        """The first and last row of a span, counted over the document."""
        start, end = span
        if start == end:
            return self._empty[start], self._empty[start]
        first, last = bisect_right(self._ends, start), bisect_left(self._starts, end) - 1
        if first > last:
            raise InputError(f"document {self._id}: the span {list(span)} holds no word")
        return self._written[first], self._written[last]

    def _add_empty_rows(self, positions: list[int]) -> None:
        if positions and not self.sentences:
            self.sentences.append([])
        starts = [sentence[0].start for sentence in self.sentences if sentence]
        ends = {sentence[-1].end for sentence in self.sentences if sentence}
        for position in positions:
            # Where one sentence ends just as the next begins, the verb is in the first.
            index = (bisect_left if position in ends else bisect_right)(starts, position) - 1
            self.sentences[max(index, 0)].append(Token(position, position))
        for sentence in self.sentences:
            sentence.sort(key=lambda token: (token.start, token.end))


def _tokenise(text: str, spans: list[Span]) -> list[list[Token]]:
    """The words and marks of raw text. No sentence ends inside one of the sorted `spans`."""
    units = cut_text(text, lambda word: ((word, Place.WHOLE),))
    edges = sorted({edge for unit in units for edge in (unit.start, unit.end)})
    breaks = {after.start for before, after in pairwise(units) if before.sentence != after.sentence}
    sentences: list[list[Token]] = [[]]
    passed = reach = 0
    for chunk in _CHUNK.finditer(text):
        for start, end in _pieces(text, chunk.start(), chunk.end(), edges):
            while passed < len(spans) and spans[passed][0] < start:
                reach = max(reach, spans[passed][1])
                passed += 1
            if start in breaks and reach <= start:
                sentences.append([])
            sentences[-1].append(Token(start, end))
    return sentences


def _cut_sentence(text: str, tokens: list[Token], edges: list[int]) -> list[Token]:
    cut = [
        replace(token, start=start, end=end)
        for token in tokens
        for start, end in list(_pieces(text, token.start, token.end, edges))
        or [(token.start, token.end)]
    ]
    if len(cut) == len(tokens):
        return cut
    # The corpus's trees know nothing of the new tokens.
    return [replace(token, governor=None, relation=None, parse=None) for token in cut]


def _pieces(text: str, start: int, end: int, edges: list[int]) -> Iterator[Span]:
    inner = edges[bisect_right(edges, start) : bisect_left(edges, end)]
    return (piece for piece in pairwise([start, *inner, end]) if _VISIBLE.search(text, *piece))
