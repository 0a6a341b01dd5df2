"""Cuts a word wherever a clitic could be. The span scorer learns which cuts are real."""

import re
from enum import IntEnum
from functools import lru_cache

from arabic_coref.text.letters import (
    ALEF,
    ARTICLE,
    CONJUNCTIONS,
    FEH,
    HEH,
    LAM,
    NOON,
    PREPOSITIONS,
    TEH,
    TEH_MARBUTA,
    WAW,
    YEH,
    is_arabic,
)
from arabic_coref.text.pronouns import ATTACHED_PRONOUNS

_SUFFIXES = sorted(ATTACHED_PRONOUNS, key=len, reverse=True)
_NEVER_CUT = (FEH + YEH, HEH + YEH)
# Without hamzas, these only seem to start with the article: "to", "father", "mother", "toys".
_NOT_DEFINITE = re.compile(
    ARTICLE + "(?:|\N{ARABIC LETTER DAL}" + TEH + "?|\N{ARABIC LETTER AIN}" + ALEF + "\u0628)" + YEH
)
_STEM = re.compile(
    f"(?:{ARTICLE}|[{CONJUNCTIONS}{PREPOSITIONS}])*(.{{2,}}?)"
    f"(?:[{ALEF}{WAW}{YEH}]{NOON}|[{TEH_MARBUTA}{TEH}{ALEF}{HEH}{YEH}])?"
)
_LONGEST_WORD = 40


class Place(IntEnum):
    """A unit's place in its word."""

    WHOLE = 0
    CONJUNCTION = 1
    PREPOSITION = 2
    STEM = 3
    SUFFIX = 4


Cut = tuple[tuple[str, Place], ...]


def _can_host(rest: str) -> bool:
    return len(rest) >= 2 or (rest != "" and not is_arabic(rest))


@lru_cache(maxsize=1 << 16)
def cut_eagerly(word: str) -> Cut:
    """The parts of a bare word. Joined, they are the word."""
    proclitics: list[tuple[str, Place]] = []
    rest = word
    if rest[0] in CONJUNCTIONS and _can_host(rest[1:]):
        proclitics.append((rest[0], Place.CONJUNCTION))
        rest = rest[1:]
    definite = rest.startswith(LAM + LAM)
    if rest[0] in PREPOSITIONS and (_can_host(rest[1:]) or rest[1:] in ATTACHED_PRONOUNS):
        proclitics.append((rest[0], Place.PREPOSITION))
        rest = rest[1:]
        if rest in ATTACHED_PRONOUNS:
            return (*proclitics, (rest, Place.SUFFIX))
    definite |= rest.startswith(ARTICLE) and not _NOT_DEFINITE.fullmatch(rest)

    suffix = next((s for s in _SUFFIXES if rest.endswith(s) and rest != s), "")
    # A definite word takes no pronoun. Only yeh is common enough there to be worth leaving whole,
    # and verbs and hamza-less nouns that start like the article keep their other suffixes.
    if not suffix or rest in _NEVER_CUT or (definite and suffix.endswith(YEH)):
        return (*proclitics, (rest, Place.STEM if proclitics else Place.WHOLE))
    # The noon before a final yeh is the pronoun's after a verb, and the stem's after a noun.
    ending = tuple(suffix) if suffix == NOON + YEH else (suffix,)
    stem = rest[: -len(suffix)]
    return (*proclitics, (stem, Place.STEM), *((part, Place.SUFFIX) for part in ending))


@lru_cache(maxsize=1 << 16)
def stem_key(stem: str) -> str:
    """What is left to compare once anything like a proclitic, an article or an ending is gone."""
    match = _STEM.fullmatch(stem[:_LONGEST_WORD])
    return (match[1] if match else stem).lower()
