"""Phrases from Arabic that has no tags: only the mentions are cut and tagged."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from arabic_coref.document import Document, Span
from arabic_coref.syntax.names import name_evidence
from arabic_coref.syntax.phrase import Phrase, Word
from arabic_coref.syntax.segmenter import Segmenter, apply, groups
from arabic_coref.syntax.tagger import EDGE, Tagger
from arabic_coref.syntax.tags import TAGS
from arabic_coref.text.clitics import Place
from arabic_coref.text.letters import ALEF, LAM
from arabic_coref.text.units import Unit, cut_text

_PROCLITICS = (Place.CONJUNCTION, Place.PREPOSITION)
_CLITIC_TAGS = {Place.CONJUNCTION: "CCONJ", Place.PREPOSITION: "ADP", Place.SUFFIX: "PRON"}
_PROPN = TAGS.index("PROPN")
# An attached pronoun is nearly always a mention itself, and a mention seldom holds a preposition.
# What only looks like one of them is more often part of a name.
_DOUBT_UNMARKED_CLITIC = 2.0


def _ruling_out(*tags: str) -> np.ndarray:
    return np.array([-99.0 * (tag in tags) for tag in TAGS], dtype=np.float32)


_AT_START = _ruling_out("ADP", "ADV", "AUX", "CCONJ", "PART", "SCONJ", "VERB")
_AT_START[TAGS.index("ADJ")] = -0.8
_AT_END = _ruling_out("ADP", "AUX", "CCONJ", "PART", "SCONJ")
_AFTER_CONJUNCTION = np.maximum(_AT_START, -1.0) * (np.array(TAGS) != "ADJ")
_ALONE = _ruling_out("ADJ")


class UntaggedDocument:
    """The edges of a document's mentions overrule the segmenter, and narrow the tagger's choice."""

    def __init__(
        self, document: Document, units: Sequence[Unit], tagger: Tagger, segmenter: Segmenter
    ) -> None:
        self._text = document.text
        self._units = units
        self._tagger = tagger
        self._segmenter = segmenter
        self._lexicon = segmenter.lexicon
        self._starts = [unit.start for unit in units]
        self._ends = [unit.end for unit in units]
        self._mention_starts = {
            m.start for cluster in document.clusters for m in cluster if m.start < m.end
        }

    def phrase(self, span: Span, referring: Mapping[str, int] | None = None) -> Phrase | None:
        """The words of a span, or None if it has none.

        `referring` counts the `names.chain_key`s of the mentions of its chain, but the first.
        """
        start, end = span
        first, stop = bisect_right(self._ends, start), bisect_left(self._starts, end)
        if first >= stop or start == end:
            return None
        # A ligature can hold both a proclitic and the first letter of its host.
        first += first + 1 < stop and self._ends[first] > self._starts[first + 1]
        units = self._units[first:stop]
        if units[0].start < start or units[-1].end > end:
            units = [
                replace(unit, start=start + unit.start, end=start + unit.end)
                for unit in cut_text(self._text[start:end])
            ]
        tokens = self._tokens(units)
        if not tokens:
            return None
        before, opening = self._before(first), tokens[0].form
        elided = before == LAM == opening[:1] and tokens[0].gap == ""
        if elided and opening not in self._lexicon.names:
            tokens[0] = replace(tokens[0], form=ALEF + opening)  # the article has lost its alef
        scores = self._tagger.score(self._text, tokens, before, self._after(stop))
        scores[0] += _AT_START
        scores[-1] += _AT_END if len(tokens) > 1 else _ALONE
        for index, token in enumerate(tokens[:-1]):
            if token.place == Place.CONJUNCTION:
                scores[index + 1] += _AFTER_CONJUNCTION
        scores[:, _PROPN] += name_evidence(tokens, referring or {}, self._lexicon)
        words = (
            Word(u.form.lower(), _CLITIC_TAGS.get(u.place, TAGS[best]), (u.start, u.end), u.place)
            for u, best in zip(tokens, scores.argmax(axis=1).tolist(), strict=True)
        )
        return Phrase(tuple(words))

    def _tokens(self, units: Sequence[Unit]) -> list[Unit]:
        """The units of a mention, joined again where their cut is not a real one."""
        tokens: list[Unit] = []
        start = 0
        for stop in range(1, len(units) + 1):
            if stop == len(units) or not _same_word(units[stop - 1], units[stop]):
                tokens += self._cut(units[start:stop], opens_mention=start == 0)
                start = stop
        return tokens

    def _cut(self, word: Sequence[Unit], opens_mention: bool) -> Sequence[Unit]:
        if word[0].place == Place.WHOLE:
            return word
        proclitics, suffixes = 0 if opens_mention else None, None
        for index, unit in enumerate(word):
            if unit.start in self._mention_starts:
                if unit.place == Place.SUFFIX and index:
                    suffixes = len(word) - index
                elif proclitics is None:
                    proclitics = index
        parts = tuple([(unit.form, unit.place) for unit in word])
        choice = self._segmenter.choose(parts, proclitics, suffixes, _DOUBT_UNMARKED_CLITIC)
        return [
            Unit(word[start].start, word[stop - 1].end, form, place, word[start].gap, 0, 0)
            for (start, stop), (form, place) in zip(
                groups(len(word), choice), apply(parts, choice), strict=True
            )
        ]

    def _before(self, first: int) -> str:
        """The token before the unit `first`."""
        units = self._units
        if first == 0 or units[first].gap == "\n":
            return EDGE
        if _same_word(units[first - 1], units[first]):
            return units[first - 1].form
        start = first - 1
        while start and _same_word(units[start - 1], units[start]):
            start -= 1
        return self._forms(units[start:first])[-1]

    def _after(self, stop: int) -> str:
        """The token that starts with the unit `stop`."""
        units = self._units
        if stop == len(units) or units[stop].gap == "\n":
            return EDGE
        if _same_word(units[stop - 1], units[stop]):
            return units[stop].form
        end = stop + 1
        while end < len(units) and _same_word(units[end - 1], units[end]):
            end += 1
        return self._forms(units[stop:end])[0]

    def _forms(self, word: Sequence[Unit]) -> list[str]:
        if len(word) == 1:
            return [word[0].form]
        parts = tuple([(unit.form, unit.place) for unit in word])
        return [form for form, _ in apply(parts, self._segmenter.choose(parts))]


def _same_word(left: Unit, right: Unit) -> bool:
    return left.place in _PROCLITICS or right.place == Place.SUFFIX
