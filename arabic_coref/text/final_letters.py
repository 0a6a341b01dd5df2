"""Undoes two habits of typing: a final heh for teh marbuta, and a final alef maksura for yeh.

Folding these letters together would lose real differences, such as "his book" from "writing". So a
text is respelled only if it shows the habit, and a linear model then chooses each word's ending.
"""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from arabic_coref.text.letters import (
    ALEF_MAKSURA,
    ARTICLE,
    CONJUNCTIONS,
    FEH,
    HEH,
    LAM,
    PREPOSITIONS,
    TEH,
    TEH_MARBUTA,
    WAW,
    YEH,
)

WEIGHTS = Path(__file__).parent.parent / "pretrained" / "final_letters.tsv"
AS_TYPED = str.maketrans({TEH_MARBUTA: HEH, YEH: ALEF_MAKSURA})

_PROCLITICS = re.compile(f"[{CONJUNCTIONS}]?[{PREPOSITIONS}]?(?=...)")
_DEFINITE = re.compile(f"[{CONJUNCTIONS}]?(?:[{PREPOSITIONS}]?{ARTICLE}|{LAM}{LAM})(?=...)")
_TOKEN = re.compile(r"\w+|\S")
# "In", "she" and the relative pronouns, which no one else ends with an alef maksura.
_TELLTALES = re.compile(
    rf"\b{WAW}?(?:{FEH}|{HEH}|{ARTICLE}[{TEH}\N{{ARABIC LETTER THAL}}]){ALEF_MAKSURA}\b"
)
# Without a definite word to prove the habit, it takes this many words that likely end otherwise.
_ENOUGH_CHANGES = 3


def restore_final_letters(text: str) -> str:
    """Bare text of the same length, with the final letters that its habits hide."""
    if _TELLTALES.search(text):
        text = _replace(text, _hiding(text, ALEF_MAKSURA), YEH)
    if TEH_MARBUTA not in text:
        words = _hiding(text, HEH)
        if len(words) >= _ENOUGH_CHANGES or any(_DEFINITE.match(word[0]) for word in words):
            text = _replace(text, words, TEH_MARBUTA)
    return text


def describe(text: str, letters: str) -> Iterator[tuple[re.Match[str], list[str]]]:
    """Each word that ends in one of `letters`, with features that neither habit changes."""
    tokens = list(_TOKEN.finditer(text))
    forms = ["", *(token[0].translate(AS_TYPED) for token in tokens), ""]
    nouns = {form[article.end() :] for form in forms if (article := _DEFINITE.match(form))}
    for token, before, word, after in zip(tokens, forms, forms[1:], forms[2:], strict=False):
        if token[0][-1] in letters and len(word) > 1:
            definite = _DEFINITE.match(word)
            prefix = definite or _PROCLITICS.match(word)
            stem = word[prefix.end() :] if prefix else word
            features = [
                f"word {word}",
                f"stem {stem}",
                f"definite {bool(definite)} {stem in nouns}",
                f"length {min(len(stem), 8)} {stem[0]}",
                *(f"ending {word[-count:]}" for count in (2, 3, 4)),
                f"before {before}",
                f"after {after}",
                f"around {before[-1:] == word[-1]} {after[-1:] == word[-1]} {bool(definite)}",
                f"governs {after.startswith(ARTICLE)} {after[-1:] == word[-1]} {bool(definite)}",
            ]
            yield token, [f"{word[-1]} {feature}" for feature in features]


def _hiding(text: str, letter: str) -> list[re.Match[str]]:
    """The words that likely end in `letter` only by habit."""
    return [
        word
        for word, features in describe(text, letter)
        if sum(_weights().get(feature, 0) for feature in features) > 0
    ]


def _replace(text: str, words: list[re.Match[str]], ending: str) -> str:
    letters = list(text)
    for word in words:
        letters[word.end() - 1] = ending
    return "".join(letters)


@cache
def _weights() -> dict[str, float]:
    rows = (line.split("\t") for line in WEIGHTS.read_text(encoding="utf-8").splitlines())
    return {feature: float(weight) for feature, weight in rows}
