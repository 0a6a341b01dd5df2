"""Documents of any length: read in passages, and linked through a memory of bounded size."""

import math
from collections import OrderedDict
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from arabic_coref import syntax
from arabic_coref.document import Document
from arabic_coref.runtime import namesakes
from arabic_coref.runtime.decoding import Chains, source_spans
from arabic_coref.runtime.network import Candidates, Network, Passage
from arabic_coref.text.cues import NUM_CUES, Cue

# About 1,300 words. Scoring is quadratic within a passage, and few training documents are longer.
PASSAGE_UNITS = 2000
# The last candidates of a passage, which the next may refer to in any words.
_RECENT = 128
# Earlier phrases are remembered under their words, and recalled when those words come again.
_REMEMBERED_WORDS = 20_000
_PHRASES_PER_WORD = 2


def split(whole: Passage) -> Iterator[Passage]:
    """Passages of about equal length that end with a sentence where one ends in reach."""
    sentences = whole.cues[:, Cue.SENTENCE]
    start, count = 0, len(whole.units)
    while start < count:
        left = count - start
        end = start + math.ceil(left / math.ceil(left / PASSAGE_UNITS))
        if end < count and sentences[end] > sentences[start]:
            end = int(np.searchsorted(sentences, sentences[end]))
        yield Passage(whole.document, whole.units[start:end], whole.cues[start:end])
        start = end


def _keys(cues: np.ndarray) -> set[int]:
    """A span's first and last stem, if it has any."""
    first, last, width = cues[:NUM_CUES], cues[NUM_CUES:-1], cues[-1]
    if not width or last[Cue.PERSON] or last[Cue.STEMS_THROUGH] == first[Cue.STEMS_BEFORE]:
        return set()
    return {int(first[Cue.NEXT_STEMS]), int(last[Cue.LAST_STEM])}


class Linker:
    """Links one document's passages, in order, each to itself and to what is remembered."""

    def __init__(self, network: Network, min_confidence: float) -> None:
        self._network = network
        self._chains = Chains(network.decoding, min_confidence)
        self._starts: list[int] = []
        self._last: Candidates | None = None
        self._recent: dict[int, Candidates] = {}
        self._by_word: OrderedDict[int, dict[int, Candidates]] = OrderedDict()

    def add(self, passage: Passage, candidates: Candidates) -> None:
        if not len(candidates.spans):
            return
        self._starts.append(passage.units[0].start)
        if self._last is not None:
            self._remember(self._last)
        earlier = self._recall(candidates)
        numbers = sorted(earlier)
        parts = zip(*(earlier[number] for number in numbers), candidates, strict=True)
        antecedents, probabilities = self._network.link(Candidates(*map(np.concatenate, parts)))

        done, own = len(self._chains.spans), slice(len(numbers), None)
        in_document = np.array([*numbers, *range(done, done + len(candidates.spans))])
        spans = source_spans(passage.units, candidates.spans)
        self._chains.extend(spans, in_document[antecedents[own]], probabilities[own])
        self._last = candidates

    def finish(self, whole: Passage) -> Document:
        """The document with its clusters, and with the heads and kinds of their mentions."""
        document = replace(whole.document, clusters=self._chains.clusters(whole.document.text))
        if len(self._starts) < 2 or self._chains.min_confidence > namesakes.CONFIDENCE:
            return syntax.annotate(document, whole.units)
        document.clusters += namesakes.unlinked_repeats(document, self._chains.spans, self._starts)
        tagged = syntax.annotate(document, whole.units)
        return replace(document, clusters=namesakes.join(tagged.clusters, self._starts))

    def _recall(self, candidates: Candidates) -> dict[int, Candidates]:
        """Earlier candidates that these may refer to, by their number in the document."""
        earlier = dict(self._recent)
        if self._by_word:
            for key in set().union(*map(_keys, candidates.cues)):
                earlier.update(self._by_word.get(key, {}))
        return earlier

    def _remember(self, candidates: Candidates) -> None:
        roots = self._chains.roots
        first = len(roots) - len(candidates.spans)
        # Copies, so that one remembered row does not keep its whole passage alive.
        rows = {
            first + row: Candidates(*(array[row : row + 1].copy() for array in candidates))
            for row in range(len(candidates.spans))
        }
        self._recent = dict(list(rows.items())[-_RECENT:])
        # The surest mentions go in last, to be the ones that stay.
        for number, row in sorted(rows.items(), key=lambda item: item[1].scores[0]):
            for key in _keys(row.cues[0]):
                others = self._by_word.pop(key, {})
                kept = [(n, other) for n, other in others.items() if roots[n] != roots[number]]
                self._by_word[key] = dict([*kept, (number, row)][-_PHRASES_PER_WORD:])
        while len(self._by_word) > _REMEMBERED_WORDS:
            self._by_word.popitem(last=False)
