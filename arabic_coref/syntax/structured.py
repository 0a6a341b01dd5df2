"""The fourth method: a linear model that scores a mention's whole set of heads."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from arabic_coref.errors import ModelError
from arabic_coref.syntax.detector import Detector
from arabic_coref.syntax.head_features import HeadFeatures
from arabic_coref.syntax.phrase import COMMAS, NOMINALS, Example, Heads, Phrase, Word

# A word's feature has a weight for any head, and one each for a head that opens the set, follows
# another, is followed by another and closes the set. A link's feature uses the first alone.
_ANY, _OPENS, _FOLLOWS, _CONTINUES, _CLOSES = range(5)
_CANDIDATES_A_STRETCH = 3
_LINKS_BACK = 24
_MOST_FEATURES = 1 << 20
_EPOCHS = 8
_LARGEST_STEP = 0.02


class _Lattice:
    """A phrase's features as rows of the weights. Those of a link are made when it is needed."""

    def __init__(self, phrase: Phrase, row_of: Callable[[str], int]) -> None:
        self._features = HeadFeatures(phrase)
        self._row_of = row_of
        self._links: dict[tuple[int, int], list[int]] = {}
        # Shape: (words, features)
        self.rows = np.array([list(map(row_of, word)) for word in self._features.of_words()])
        # Only a conjunction makes a coordination, but then commas part its conjuncts too.
        coordinated = "CCONJ" in phrase.tags[1:-1]
        self._separator_before: list[int] = []
        stretches: dict[int, list[int]] = {}
        separator = -1
        for index, (form, tag, *_) in enumerate(phrase.words):
            self._separator_before.append(separator)
            if coordinated and (tag == "CCONJ" or form in COMMAS):
                separator = index
            elif tag != "PUNCT" and not (phrase.embedded and phrase.embedded[index]):
                stretches.setdefault(separator, []).append(index)
        self._stretches = list(stretches.values()) or [list(range(len(phrase)))]

    def allows(self, heads: Heads) -> bool:
        return all(self._separator_before[right] > left for left, right in pairwise(heads))

    def link(self, left: int, right: int) -> list[int]:
        if (left, right) not in self._links:
            features = self._features.of_link(left, self._separator_before[right], right)
            self._links[left, right] = list(map(self._row_of, features))
        return self._links[left, right]

    def cells(self, heads: Heads) -> Iterator[tuple[Sequence[int], int]]:
        """The rows and the column of each group of weights that adds to these heads' score."""
        for head in heads:
            yield self.rows[head], _ANY
            yield self.rows[head], _OPENS if head == heads[0] else _FOLLOWS
            yield self.rows[head], _CLOSES if head == heads[-1] else _CONTINUES
        for left, right in pairwise(heads):
            yield self.link(left, right), _ANY

    def best(self, weights: np.ndarray, bonus: np.ndarray | None = None) -> Heads:
        """The best heads, at most one between two separators, by dynamic programming."""
        # Shape: (words, 5)
        table = weights[self.rows].sum(axis=1)
        if bonus is not None:
            table[:, _ANY] += bonus
        scores = table.tolist()

        def promise(word: int) -> float:
            own, opens, follows, continues, closes = scores[word]
            if len(self._stretches) == 1:
                return own + opens + closes
            return own + max(opens, follows) + max(continues, closes)

        # Each path is its score without its last head's final term, and its heads.
        paths: list[tuple[float, Heads]] = []
        for stretch in self._stretches:
            earlier = paths[-_LINKS_BACK:]
            for word in sorted(stretch, key=promise, reverse=True)[:_CANDIDATES_A_STRETCH]:
                options: list[tuple[float, Heads]] = [(scores[word][_OPENS], ())]
                for score, heads in earlier:
                    score += scores[heads[-1]][_CONTINUES] + scores[word][_FOLLOWS]
                    options.append((score + weights[self.link(heads[-1], word), _ANY].sum(), heads))
                score, heads = max(options)
                paths.append((score + scores[word][_ANY], (*heads, word)))
        return max(paths, key=lambda path: path[0] + scores[path[1][-1]][_CLOSES])[1]


class Structured(Detector):
    """One head, or one a conjunct where the mention has a conjunction. It fits any language.

    It learns by averaged passive-aggressive updates. A parse, where there is one, rules out the
    words of prepositional phrases and clauses.
    """

    method = "structured"

    def __init__(self, language: str) -> None:
        super().__init__(language)
        self._rows: dict[str, int] = {}
        self._weights: np.ndarray | None = None  # row 0 is for unknown features

    def detect(self, phrases: Sequence[Phrase]) -> list[Heads]:
        weights, rows = self._trained(), self._rows
        return [
            _Lattice(phrase, lambda name: rows.get(name, 0)).best(weights)
            if len(phrase) > 1
            else (0,)
            for phrase in phrases
        ]

    def fit(self, examples: Sequence[Example]) -> None:
        rows: dict[str, int] = {}

        def row_of(name: str) -> int:
            if name not in rows and len(rows) + 1 < _MOST_FEATURES:
                rows[name] = len(rows) + 1
            return rows.get(name, 0)

        lattices = [
            (_Lattice(phrase, row_of), heads)
            for phrase, heads in (*examples, *_coordinated_names(examples))
            if len(phrase) > 1
        ]
        lattices = [(lattice, heads) for lattice, heads in lattices if lattice.allows(heads)]
        weights = _learn(lattices)[: len(rows) + 1].astype(np.float16)
        weights[0] = 0
        kept = {name: row for name, row in rows.items() if weights[row].any()}
        self.restore({"features": list(kept)}, {"weights": weights[[0, *kept.values()]]})

    def state(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        return {"features": list(self._rows)}, {"weights": self._trained().astype(np.float16)}

    def restore(self, header: dict[str, Any], arrays: dict[str, np.ndarray]) -> None:
        self._rows = {name: row for row, name in enumerate(header["features"], start=1)}
        self._weights = arrays["weights"].astype(np.float64)

    def _trained(self) -> np.ndarray:
        if self._weights is None:
            raise ModelError("the structured head detector has not been trained")
        return self._weights


def _coordinated_names(examples: Sequence[Example]) -> Iterator[Example]:
    """Pairs of names, with any titles, joined by the commonest conjunction. Treebanks have few."""
    words = (word for phrase, _ in examples for word in phrase.words)
    conjunctions = Counter(word.form for word in words if word.tag == "CCONJ").most_common(1)
    names = [
        (phrase.words, heads[0])
        for phrase, heads in examples
        if len(phrase) > 1
        and phrase.words[heads[0]].tag == "PROPN"
        and {*NOMINALS, "ADJ"}.issuperset(phrase.tags)
    ]
    for conjunction, _ in conjunctions:
        for (left, left_head), (right, right_head) in zip(names, names[::-3], strict=False):
            joined = Phrase((*left, Word(conjunction, "CCONJ"), *right))
            yield Example(joined, (left_head, len(left) + 1 + right_head))


def _learn(examples: list[tuple[_Lattice, Heads]]) -> np.ndarray:
    weights, weighted_steps = np.zeros((2, _MOST_FEATURES, 5))
    shuffler = random.Random(0)
    time = 1
    for _ in range(_EPOCHS):
        shuffler.shuffle(examples)
        for lattice, truth in examples:
            time += 1
            # Each wrong or missed head earns a point, so the truth must win by that margin.
            bonus = np.ones(len(lattice.rows))
            bonus[list(truth)] = -1
            rival = lattice.best(weights, bonus)
            if rival == truth:
                continue
            change: dict[tuple[int, int], int] = {}
            for heads, sign in ((truth, 1), (rival, -1)):
                for rows, column in lattice.cells(heads):
                    for row in rows:
                        change[row, column] = change.get((row, column), 0) + sign
            cells = tuple(np.array(list(change)).T)
            direction = np.array(list(change.values()))
            loss = len(set(truth) ^ set(rival)) - weights[cells] @ direction
            step = np.clip(loss / max(direction @ direction, 1), 0, _LARGEST_STEP) * direction
            weights[cells] += step
            weighted_steps[cells] += time * step
    return weights - weighted_steps / time
