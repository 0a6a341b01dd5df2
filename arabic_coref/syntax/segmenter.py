"""Chooses the real clitic cuts of a word among those that `cut_eagerly` offers."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from arabic_coref.syntax.lexicon import Lexicon
from arabic_coref.syntax.linear import Linear, design_matrix
from arabic_coref.text.clitics import Cut, Place, cut_eagerly
from arabic_coref.text.letters import (
    ALEF,
    ALEF_MAKSURA,
    ARTICLE,
    BEH,
    HAMZA,
    HEH,
    LAM,
    MEEM,
    TEH,
    TEH_MARBUTA,
    WAW,
    YEH,
)
from arabic_coref.text.pronouns import ATTACHED_PRONOUNS

# How the last letter of a stem before a pronoun may be written when the stem stands alone.
_ALONE = {
    TEH: (TEH_MARBUTA,),
    ALEF: (ALEF_MAKSURA,),
    YEH: (ALEF_MAKSURA, HAMZA),
    WAW: (WAW + ALEF, HAMZA),
}
_PRONOUNS = (HEH, HEH + ALEF, HEH + MEEM)
_PROCLITICS = (Place.CONJUNCTION, Place.PREPOSITION)


class Choice(NamedTuple):
    """How many of a word's first parts are proclitics, and how many of its last are a pronoun."""

    proclitics: int
    suffixes: int


def _choices(parts: Cut) -> Iterator[Choice]:
    offered = sum(place in _PROCLITICS for _, place in parts)
    has_stem = any(place in (Place.STEM, Place.WHOLE) for _, place in parts)
    for suffixes in range(sum(place == Place.SUFFIX for _, place in parts) + 1):
        if suffixes and _join(parts[-suffixes:]) not in ATTACHED_PRONOUNS:
            continue
        for proclitics in range(offered + 1):
            # With no stem, the preposition and the pronoun part from each other or not at all.
            if has_stem or (proclitics == offered) == (suffixes > 0):
                yield Choice(proclitics, suffixes)


def _join(parts: Cut) -> str:
    return "".join([form for form, _ in parts])


def _features(parts: Cut, choice: Choice, lexicon: Lexicon) -> list[str]:
    end = len(parts) - choice.suffixes
    word, stem = _join(parts), _join(parts[choice.proclitics : end])
    before, after = _join(parts[: choice.proclitics]), _join(parts[end:])
    if before.endswith(LAM) and stem.startswith(LAM) and not after:
        spellings = [stem, ALEF + stem]
    else:
        spellings = [stem, *(stem[:-1] + last for last in _ALONE.get(stem[-1:], ()) if after)]
    level = max(lexicon.level.get(spelling, 0) for spelling in spellings)
    gain = max(-2, min(2, level - lexicon.level.get(word, 0)))
    # Above 0, the stem may still start with a proclitic.
    shorter = max(-1, min(2, lexicon.level.get(stem[1:], -1) - level + 1))
    definite = spellings[-1].startswith(ARTICLE) or stem.startswith(ARTICLE)
    prefixes = [prefix for prefix in (WAW, BEH, LAM) if prefix != before]
    suffixes = [suffix for suffix in _PRONOUNS if suffix != after]
    takes_article = any(ARTICLE + spelling in lexicon.level for spelling in spellings)
    has_before, has_after = bool(before), bool(after)
    with_prefixes = lexicon.frames(stem, prefixes=prefixes)
    with_suffixes = lexicon.frames(stem, suffixes=suffixes)
    known = level > 0 or takes_article
    feminine = any(s.endswith(TEH_MARBUTA) and s in lexicon.level for s in spellings)
    # What could be a clitic and is left on the stem.
    kept_before = parts[choice.proclitics][0] if parts[choice.proclitics][1] in _PROCLITICS else ""
    kept_after = parts[-1][0] if parts[-1][1] == Place.SUFFIX and not after else ""
    return [
        f"a {before}",
        f"b {after}",
        f"c {stem}",
        f"d {min(len(stem), 6)}",
        f"e {min(level, 4)}",
        f"f {gain} {has_before} {has_after}",
        f"g {with_prefixes} {has_before}",
        f"h {with_suffixes} {has_after}",
        f"i {takes_article} {has_before}",
        f"j {before[-1:]} {stem[:2]}",
        f"k {stem[-1:]} {after}",
        f"l {stem[-2:]} {has_after}",
        f"m {definite} {has_after}",
        f"n {stem in lexicon.names}",
        f"o {known} {before[-1:]}",
        f"p {known or with_suffixes > 0} {has_after}",
        f"q {before[-1:]} {stem[:1]}",
        f"r {feminine and has_after}",
        f"s {after == HEH and stem + TEH_MARBUTA in lexicon.level}",
        f"t {after == YEH and lexicon.frames(stem + YEH, [ARTICLE], [TEH_MARBUTA])}",
        f"u {has_after and definite and (stem + after)[2:] in lexicon.level}",
        f"v {kept_before} {kept_before and shorter}",
        f"w {kept_after} {kept_after and takes_article}",
        f"x {kept_after[:1] == HEH and len(kept_after) > 1}",
        f"y {before} {stem} {after}",
    ]


class Segmenter:
    """Ranks the ways of cutting a word, out of context."""

    def __init__(self, lexicon: Lexicon, model: Linear) -> None:
        self.model = model
        self.lexicon = lexicon
        self.choose = lru_cache(maxsize=1 << 16)(self._choose)

    @classmethod
    def train(cls, words: Iterable[tuple[str, frozenset[int]]], lexicon: Lexicon) -> "Segmenter":
        """`words` are bare, each with the offsets at which a treebank cuts it."""
        from scipy.sparse import vstack
        from sklearn.linear_model import LogisticRegression

        instances: list[list[str]] = []
        pairs = []
        for word, offsets in words:
            parts = cut_eagerly(word)
            choices = list(_choices(parts))
            misses = [len(offsets ^ _offsets(apply(parts, choice))) for choice in choices]
            truth = len(instances) + misses.index(min(misses))
            rivals = range(len(instances), len(instances) + len(choices))
            pairs += [(truth, rival) for rival in rivals if rival != truth]
            instances += [_features(parts, choice, lexicon) for choice in choices]
        features, matrix = design_matrix(instances, at_least=1)
        right, wrong = zip(*pairs, strict=True)
        margins = matrix[list(right)] - matrix[list(wrong)]
        learner = LogisticRegression(C=0.3, fit_intercept=False, solver="liblinear", random_state=0)
        learner.fit(vstack([margins, -margins]), np.repeat([1, 0], len(pairs)))
        kept = np.flatnonzero(abs(learner.coef_[0]) > 0.03)
        return cls(lexicon, Linear([features[row] for row in kept], learner.coef_.T[kept]))

    def cut(self, word: str) -> Cut:
        parts = cut_eagerly(word)
        return apply(parts, self.choose(parts))

    def _choose(
        self,
        parts: Cut,
        proclitics: int | None = None,
        suffixes: int | None = None,
        doubt: float = 0.0,
    ) -> Choice:
        """The best cut with the counts that are known.

        `doubt` is the log odds against a short pronoun, and a preposition on an unknown stem.
        """
        if not proclitics and not suffixes and _join(parts) in self.lexicon.names:
            return Choice(0, 0)
        choices = [
            choice
            for choice in _choices(parts)
            if proclitics in (None, choice.proclitics) and suffixes in (None, choice.suffixes)
        ]
        if len(choices) < 2:
            return choices[0] if choices else Choice(0, 0)
        scores = [
            self.model.score(_features(parts, choice, self.lexicon))[0]
            - doubt * self._doubtful(parts, choice)
            for choice in choices
        ]
        return choices[scores.index(max(scores))]

    def _doubtful(self, parts: Cut, choice: Choice) -> bool:
        if choice.suffixes:  # few words of their own end like the longer third-person pronouns
            return not (parts[-1][0].startswith(HEH) and len(parts[-1][0]) > 1)
        stem = _join(parts[choice.proclitics :])
        known = stem in self.lexicon.level or stem.startswith((ARTICLE, LAM))
        return not known and any(p == Place.PREPOSITION for _, p in parts[: choice.proclitics])


def groups(count: int, choice: Choice) -> list[tuple[int, int]]:
    """Which of a word's `count` parts make each token, as half-open ranges."""
    edges = sorted({*range(choice.proclitics + 1), count - choice.suffixes, count})
    return list(zip(edges, edges[1:], strict=False))


def apply(parts: Cut, choice: Choice) -> Cut:
    """The parts, joined again where `choice` does not cut."""
    if choice == (0, 0):
        return ((_join(parts), Place.WHOLE),)
    stem = range(choice.proclitics, len(parts) - choice.suffixes)
    return tuple(
        (_join(parts[start:end]), Place.STEM if start in stem else parts[start][1])
        for start, end in groups(len(parts), choice)
    )


def _offsets(parts: Cut) -> set[int]:
    return {len(_join(parts[:count])) for count in range(1, len(parts))}
