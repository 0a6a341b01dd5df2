"""One spelling for the many ways of typing a word, with a map back to the typed characters."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import regex
from camel_tools.utils.normalize import normalize_alef_ar, normalize_unicode

from arabic_coref.text.letters import HEH, KAF, TATWEEL, YEH

# Combining marks, tatweel, and the presentation forms of diacritics.
_MARKS = rf"\p{{M}}{TATWEEL}\ufe70-\ufe7f\ufc5e-\ufc63\ufcf2-\ufcf4"
# A character with the marks that it carries. Invisible format characters belong to none.
_LETTER = regex.compile(rf"([^{_MARKS}\p{{Cf}}])(?:\p{{Cf}}*+[{_MARKS}])*+")
_UNWRITTEN = regex.compile(rf"[{_MARKS}\p{{Cf}}]")
_INVISIBLE = regex.compile(r"[\p{Cf}\p{Cs}]")
_LINE_ENDS = "\n\r\v\f\x85\u2028\u2029"
_LOOK_ALIKES = str.maketrans(
    {
        "\N{ARABIC LETTER FARSI YEH}": YEH,
        "\N{ARABIC LETTER KEHEH}": KAF,
        "\N{ARABIC LETTER HEH DOACHASHMEE}": HEH,
    }
)


@dataclass(frozen=True)
class Normalised:
    """Bare text. Its character `i` came from `source[starts[i]:ends[i]]`, marks included."""

    text: str
    starts: list[int]
    ends: list[int]


@lru_cache(maxsize=1 << 14)
def _bare_letter(letter: str) -> str:
    category = unicodedata.category(letter)
    if letter in _LINE_ENDS:
        return "\n"
    if letter.isspace() or category == "Cc":
        return " "
    if category == "Cs":
        return "\N{REPLACEMENT CHARACTER}"
    if category == "Nd":
        return str(unicodedata.digit(letter))
    # Decomposing parts a hamza from its seat, so it goes the way of the diacritics.
    decomposed = unicodedata.normalize("NFD", normalize_unicode(letter))
    return normalize_alef_ar(_UNWRITTEN.sub("", decomposed)).translate(_LOOK_ALIKES)


def bare(text: str) -> str:
    """The text without diacritics, seated hamzas, tatweel, invisible marks or ligatures."""
    return "".join(map(_bare_letter, _LETTER.findall(text)))


def normalise(text: str) -> Normalised:
    """`bare(text)`, with the source of each character."""
    letters: list[str] = []
    starts: list[int] = []
    ends: list[int] = []
    for match in _LETTER.finditer(text):
        start, end = match.span()
        for letter in _bare_letter(match[1]):
            letters.append(letter)
            starts.append(start)
            ends.append(end)
    return Normalised("".join(letters), starts, ends)


def as_written(text: str) -> str:
    """The text with its diacritics and hamzas, in one Unicode form."""
    return normalize_unicode(_INVISIBLE.sub("", text))


def preprocess(text: str) -> str:
    """The pre-processing of Aloraini et al. (2020): one alef, and no diacritics."""
    # camel-tools' character sets take most of a second to build.
    from camel_tools.utils.dediac import dediac_ar

    return dediac_ar(normalize_alef_ar(as_written(text)))


SPELLINGS: dict[str, Callable[[str], str]] = {
    "bare": bare,
    "preprocessed": preprocess,
    "as_written": as_written,
}
