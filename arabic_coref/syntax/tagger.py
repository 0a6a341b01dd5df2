"""A small part-of-speech tagger for Arabic tokens."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from arabic_coref.syntax import storage
from arabic_coref.syntax.lexicon import Lexicon
from arabic_coref.syntax.linear import Linear, design_matrix
from arabic_coref.syntax.phrase import Word
from arabic_coref.syntax.segmenter import Segmenter
from arabic_coref.syntax.tags import TAGS
from arabic_coref.syntax.titles import is_title
from arabic_coref.text.letters import (
    ALEF,
    ARTICLE,
    HEH,
    MEEM,
    NOON,
    TEH,
    TEH_MARBUTA,
    WAW,
    YEH,
    is_arabic,
)
from arabic_coref.text.units import Unit

EDGE = ""

_RADICAL = re.compile(f"[^{ALEF}{WAW}{YEH}{TEH}{MEEM}{TEH_MARBUTA}]")
_ENDING = re.compile(f"(?:{YEH}?{TEH_MARBUTA}|{YEH}|{ALEF}{TEH}?|[{YEH}{WAW}]{NOON})?$")
_PRONOUNS = (HEH, HEH + ALEF, HEH + MEEM)
_LONGEST_FORM = 20
_NEVER = -9.0


class Tagger(ABC):
    """Scores the tags of a run of Arabic tokens."""

    @abstractmethod
    def score(self, text: str, tokens: Sequence[Unit], before: str, after: str) -> np.ndarray:
        """A row a token and a column for each of `TAGS`; a lead of 1 is a sure one.

        `before` and `after` are the bare tokens around the run, or `EDGE`.
        """


class _Described:
    """A token's features as itself and as a neighbour, and its `kind`, for pairs of tokens."""

    def __init__(self, form: str, lexicon: Lexicon) -> None:
        form = form[:_LONGEST_FORM]
        if not is_arabic(form[:1]):
            script = "digit" if form[:1].isdigit() else "letter" if form[:1].isalpha() else "mark"
            self.kind = script
            self.own = ["a", f"b {form}", f"c {script}"]
            self.neighbour = [f"b {form}", f"c {script}"]
            return
        whole = lexicon.with_whole_article(form)
        definite = whole.startswith(ARTICLE) and len(whole) > 3
        stem = whole[2:] if definite else whole
        root = stem[:-1] if stem[-1] in (TEH, TEH_MARBUTA) else stem
        ending = _ENDING.search(stem)[0]  # type: ignore[index]
        listed = form in lexicon.names or whole in lexicon.names
        # Names take no affixes, nouns take the article and pronouns, and verbs conjugate.
        affixes = (
            lexicon.frames(stem, [ARTICLE if not definite else ""]),
            min(1, lexicon.frames(root + TEH if root != stem else stem, suffixes=_PRONOUNS)),
            lexicon.frames(root, suffixes=[TEH_MARBUTA if root == stem else ""]),
            min(1, lexicon.frames(root, [YEH], [TEH, WAW + ALEF])),
            min(1, lexicon.frames(stem[1:], {YEH, TEH} - {stem[0]})) if stem[0] in YEH + TEH else 0,
        )
        signature = "".join(map(str, affixes))
        level = min(lexicon.level.get(whole, 0), 3)
        self.kind = "name" if listed else f"{definite} {ending} {any(affixes)}"
        self.neighbour = [
            f"b {form}",
            f"c {self.kind}",
            f"d {definite} {signature}",
            f"e {is_title(form)} {definite}",
        ]
        self.own = [
            "a",
            *self.neighbour,
            f"f {stem}",
            f"g {stem[:1]} {definite}",
            f"h {stem[:2]} {definite}",
            f"i {stem[-1:]} {definite}",
            f"j {stem[-2:]}",
            f"k {stem[-3:]}",
            f"l {min(len(stem), 9)} {definite}",
            f"m {_RADICAL.sub('.', stem)}",
            f"n {level} {any(affixes)} {definite}",
            f"o {stem[:-1] in lexicon.level if stem[-1] == ALEF else ''} {definite}",
            *(f"p {index} {definite}" for index, seen in enumerate(affixes) if seen),
            *(f"q {stem[index : index + 2]}" for index in range(len(stem) - 1)),
        ]


def _from_left(token: _Described) -> list[str]:
    return [f"<{name}" for name in token.neighbour]


def _from_right(token: _Described) -> list[str]:
    return [f">{name}" for name in token.neighbour]


def _pairs(before: str, own: str, after: str) -> list[str]:
    return [f"<< {before}|{own}", f">> {own}|{after}"]


class LinearTagger(Tagger):
    """Tags each token from itself and its two neighbours, so nothing else need be tagged.

    It carries the segmenter that was trained with it, as they share a lexicon.
    """

    def __init__(self, segmenter: Segmenter, model: Linear) -> None:
        self.segmenter = segmenter
        self._model = model
        cached = lru_cache(maxsize=1 << 15)
        describe = lru_cache(maxsize=1 << 8)(lambda form: _Described(form, segmenter.lexicon))
        self._kind = cached(lambda form: describe(form).kind)
        self._own = cached(lambda form: model.score(describe(form).own))
        self._left = cached(lambda form: model.score(_from_left(describe(form))))
        self._right = cached(lambda form: model.score(_from_right(describe(form))))
        self._between = cached(lambda *kinds: model.score(_pairs(*kinds)))

    def score(self, text: str, tokens: Sequence[Unit], before: str, after: str) -> np.ndarray:
        forms = [before, *(token.form[:_LONGEST_FORM] for token in tokens), after]
        kinds = [self._kind(form) for form in forms]
        return np.array(
            [
                self._own(forms[index])
                + self._left(forms[index - 1])
                + self._right(forms[index + 1])
                + self._between(*kinds[index - 1 : index + 2])
                for index in range(1, len(forms) - 1)
            ]
        )

    @classmethod
    def train(cls, sentences: Iterable[Sequence[Word]], segmenter: Segmenter) -> "LinearTagger":
        from sklearn.svm import LinearSVC

        describe = lru_cache(maxsize=None)(lambda form: _Described(form, segmenter.lexicon))
        instances, labels = [], []
        for words in sentences:
            tokens = [describe(form) for form in (EDGE, *(word.form for word in words), EDGE)]
            for left, own, right in zip(tokens, tokens[1:], tokens[2:], strict=False):
                context = _from_left(left) + _from_right(right)
                instances.append(own.own + context + _pairs(left.kind, own.kind, right.kind))
            labels += [TAGS.index(word.tag) for word in words]
        features, matrix = design_matrix(instances, at_least=2)
        learner = LinearSVC(C=0.05, dual=True, fit_intercept=False, random_state=0)
        learner.fit(matrix, labels)
        weights = np.zeros((len(features), len(TAGS)))
        weights[features.index("a")] = _NEVER  # every token has this feature
        weights[:, learner.classes_] = learner.coef_.T
        return cls(segmenter, Linear(features, weights))

    def save(self, path: str | Path) -> None:
        header = {
            "lexicon": self.segmenter.lexicon.levels,
            "cut_features": self.segmenter.model.features,
            "tag_features": self._model.features,
        }
        cuts, tags = (m.weights.astype(np.float16) for m in (self.segmenter.model, self._model))
        storage.save(path, "tagger", header, cuts=cuts, tags=tags)


def read_tagger(path: str | Path) -> tuple[Segmenter, Linear]:
    """The arguments of the `LinearTagger` that was saved here."""
    header, arrays = storage.load(path, "tagger")
    segmenter = Segmenter(
        Lexicon(header["lexicon"]), Linear(header["cut_features"], arrays["cuts"])
    )
    return segmenter, Linear(header["tag_features"], arrays["tags"])
