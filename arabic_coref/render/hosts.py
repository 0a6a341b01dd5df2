"""What a pronoun is attached to, and how that word is spelled alone. All without diacritics."""

import re
from enum import Enum, auto

from arabic_coref.render.lexicon import find, listed, readings
from arabic_coref.render.verbs import free_verb, is_past, is_weak_present
from arabic_coref.text.letters import (
    ALEF,
    ALEF_HAMZA_ABOVE,
    ALEF_HAMZA_BELOW,
    ALEF_MADDA,
    ALEF_MAKSURA,
    HAMZA,
    LAM,
    NOON,
    PREPOSITIONS,
    SEEN,
    TEH,
    TEH_MARBUTA,
    WAW,
    WAW_HAMZA,
    YEH,
    YEH_HAMZA,
)

_A, _HAMZA_A = ALEF, ALEF_HAMZA_ABOVE
# The templates of a past verb with the feminine ending: forms I and II, III, IV to VIII, then X.
_LIKE_PAST = re.compile(
    f"(?:[^{ALEF_HAMZA_BELOW}].{{1,2}}|.{_A}..|[{_HAMZA_A}{_A}{TEH}].{{3,4}}|{_A}{SEEN}{TEH}...){TEH}"
)
_LIKE_PRESENT = re.compile(f"[{SEEN}{LAM}]?{YEH}..+|{SEEN}?{TEH}(?!..{YEH}.$)..+")
_SEATS = HAMZA + ALEF_HAMZA_ABOVE + WAW_HAMZA + YEH_HAMZA
_NOUNS = ("nouns.plain", "nouns.teh", "nouns.feminine", "nouns.maksura", "nouns.alef")


class Host(Enum):
    PREPOSITION = auto()
    INNA = auto()
    NOUN = auto()
    VERB = auto()
    NOUN_OR_VERB = auto()


def classify(host: str) -> Host:
    """The class of a host, as far as its own letters show."""
    if find(host, "particles.inna"):
        return Host.INNA
    if find(host, "particles.prepositions") and not _is_verb(host, host):
        return Host.PREPOSITION
    for stem in readings(host, PREPOSITIONS):
        noun = any(form in listed(name) for form in _endings(stem) for name in _NOUNS)
        verb = _is_verb(stem, host)
        if noun and verb and stem.endswith(TEH) and stem not in listed("nouns.teh"):
            return Host.NOUN_OR_VERB
        if noun or verb:
            return Host.NOUN if noun else Host.VERB
    if any(map(is_weak_present, _endings(host))):
        return Host.VERB
    if host.endswith((ALEF + TEH, ALEF_MADDA + TEH)):
        return Host.NOUN
    template = _LIKE_PAST if host.endswith(TEH) else _LIKE_PRESENT
    stems = [stem for stem in readings(host) if template.fullmatch(stem)]
    if not stems or stems[-1].startswith(ALEF_HAMZA_BELOW):
        return Host.NOUN
    return Host.VERB if YEH in stems[-1][:2] and template is _LIKE_PRESENT else Host.NOUN_OR_VERB


def _is_verb(stem: str, host: str) -> bool:
    """Whether a reading is a past verb that we know. None can follow a preposition."""
    return stem in readings(host) and stem not in listed("particles.prepositions") and is_past(stem)


def _endings(stem: str) -> list[str]:
    """The stem, and what it would be if its last letter has changed before the pronoun."""
    changed = {TEH: TEH_MARBUTA, ALEF: ALEF_MAKSURA}.get(stem[-1])
    return [stem, stem[:-1] + changed] if changed else [stem]


def free_form(host: str, kind: Host) -> str | None:
    """The host without its pronoun, or None where that cannot be known."""
    if kind is Host.PREPOSITION:
        stem = find(host, "particles.prepositions") or host
        return host.removesuffix(stem) + listed("particles.prepositions")[stem]
    if kind is Host.INNA:
        return host
    if kind is Host.NOUN_OR_VERB:
        as_noun = _free_noun(host)
        return as_noun if as_noun == free_verb(host) else None
    return _free_noun(host) if kind is Host.NOUN else free_verb(host)


def _free_noun(host: str) -> str | None:
    stem, last = host[:-1], host[-1]
    if last == TEH:
        for reading in readings(host, PREPOSITIONS):
            if reading in listed("nouns.teh"):
                return host
            if reading[:-1] + TEH_MARBUTA in listed("nouns.feminine"):
                return stem + TEH_MARBUTA
        return host if stem.endswith((ALEF, ALEF_MADDA)) else stem + TEH_MARBUTA
    if last == ALEF:
        if find(stem + ALEF_MAKSURA, "nouns.maksura", proclitics=PREPOSITIONS):
            return stem + ALEF_MAKSURA
        known = find(host, "nouns.alef", "nouns.plain", proclitics=PREPOSITIONS)
        dual = stem.endswith((TEH, NOON)) or find(stem, "nouns.plain")
        return host if known or dual or stem.endswith(YEH) else None
    if last in WAW_HAMZA + YEH_HAMZA:
        # The seat showed the case. At the end of a word it depends on the vowel before instead.
        for seat in _SEATS:
            if find(stem + seat, "nouns.plain", proclitics=PREPOSITIONS):
                return stem + seat
        return stem + HAMZA if stem.endswith((ALEF, WAW, YEH)) else None
    return None if last == ALEF_MADDA else host
