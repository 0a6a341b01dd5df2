"""The forms of a verb, without diacritics."""

from functools import cache
from typing import NamedTuple

from arabic_coref.render.lexicon import find, listed, readings
from arabic_coref.text.letters import (
    ALEF,
    ALEF_HAMZA_ABOVE,
    ALEF_MADDA,
    ALEF_MAKSURA,
    CONJUNCTIONS,
    HAMZA,
    LAM,
    MEEM,
    NOON,
    SEEN,
    TEH,
    WAW,
    WAW_HAMZA,
    YEH,
    YEH_HAMZA,
)

_WEAK = (ALEF_MAKSURA, ALEF, YEH, WAW)
_PERSON_PREFIXES = YEH + TEH + NOON + ALEF_HAMZA_ABOVE
_SPEAKER_PREFIXES = NOON + ALEF_HAMZA_ABOVE
_I_AM_NOT = LAM + SEEN + TEH
_NOT_THIRD = (NOON + ALEF, TEH + MEEM, TEH + MEEM + ALEF, TEH + NOON)


class Agreement(NamedTuple):
    """A verb read as third person. `singular` is its form before a written subject.

    `person` is as in `text.pronouns`, or "3s" if the gender does not show. `certain` is false if a
    first or second person, or a command, could be spelled the same.
    """

    singular: str
    person: str
    certain: bool


@cache
def _weak_present() -> frozenset[str]:
    """Present verbs that end in a long vowel, with the prefix yeh."""
    forms = set(listed("verbs.present"))
    irregular = {form[1:-1] for form in forms}
    for past in set(listed("verbs.past")):
        stem, last = past[:-1], past[-1]
        if last not in _WEAK or stem in irregular:
            continue
        if last == ALEF_MAKSURA and stem[0] == TEH or last == YEH:
            forms.add(YEH + stem + ALEF_MAKSURA)
        else:
            stem = stem.lstrip(ALEF + ALEF_HAMZA_ABOVE)
            forms.add(YEH + stem + (WAW if last == ALEF and len(past) == 3 else YEH))
    return frozenset(forms)


def is_weak_present(verb: str) -> bool:
    """Whether this is a present verb that we know to end in a long vowel of its own."""
    stems = readings(verb, SEEN + LAM)
    return any(s[0] in _PERSON_PREFIXES and YEH + s[1:] in _weak_present() for s in stems)


def is_past(word: str) -> bool:
    """Whether this is a past verb that we know, in the singular, as spelled before a pronoun."""
    forms = [word]
    if word.endswith(TEH):
        forms += [word[:-1] + last for last in ("", ALEF_MAKSURA, ALEF)]
    elif word.endswith(ALEF):
        forms.append(word[:-1] + ALEF_MAKSURA)
    elif word.endswith(ALEF_MADDA):
        forms.append(word[:-1] + ALEF_HAMZA_ABOVE + ALEF_MAKSURA)
    return any(form in listed("verbs.past") for form in forms)


def is_present(verb: str) -> bool:
    """Whether a verb starts like the third person of the present, and is no past that we know."""
    core = verb[1:] if has_conjunction(verb) else verb
    return core.startswith((YEH, TEH)) and not _starts_past(core)


def has_conjunction(verb: str) -> bool:
    """Whether a verb's first letter is a conjunction and not its own."""
    stems = (verb.removesuffix(ending) for ending in ("", WAW + ALEF, WAW, ALEF, NOON))
    rest_is_verb = verb[1:] in listed("verbs.past") and verb not in listed("verbs.past")
    return verb.startswith(tuple(CONJUNCTIONS)) and (rest_is_verb or not any(map(is_past, stems)))


def free_verb(verb: str) -> str | None:
    """A verb without its object pronoun, or None where that cannot be known."""
    stem, last = verb[:-1], verb[-1]
    if last == ALEF_MADDA:
        seen = stem + ALEF_HAMZA_ABOVE + ALEF_MAKSURA
        return seen if find(seen, "verbs.past") else None
    if last == ALEF:
        if find(verb, "verbs.past"):
            return verb
        if find(stem + ALEF_MAKSURA, "verbs.past") or is_weak_present(stem + ALEF_MAKSURA):
            return stem + ALEF_MAKSURA
        return verb if stem.endswith((NOON, TEH, TEH + MEEM)) or find(stem, "verbs.past") else None
    if last == WAW:
        if verb.endswith(TEH + MEEM + WAW) and not find(stem, "verbs.past"):
            return stem
        return verb if is_weak_present(verb) else verb + ALEF
    return _with_final_hamza(verb) if last in WAW_HAMZA + YEH_HAMZA else verb


def _with_final_hamza(verb: str) -> str | None:
    """A verb whose hamza took its seat from an ending that has gone."""
    stem, last = verb[:-1], verb[-1]
    if stem.endswith((ALEF, WAW, YEH)):
        return None if stem.endswith(YEH) else stem + HAMZA  # a yeh may be a doubled consonant
    if last == YEH_HAMZA:
        return verb
    past = stem + ALEF_HAMZA_ABOVE
    simple = find(past, "verbs.past", proclitics=_PERSON_PREFIXES)
    return past if simple and (len(simple) == 3 or simple in readings(past)) else None


def bound_verb(verb: str) -> str:
    """A singular verb as it is spelled before an object pronoun."""
    if verb.endswith(ALEF_HAMZA_ABOVE + ALEF_MAKSURA):
        return verb[:-2] + ALEF_MADDA
    return verb[:-1] + ALEF if verb.endswith(ALEF_MAKSURA) else verb


def agreement(verb: str, jussive: bool = False) -> Agreement | None:
    """None if the verb is not third person, or if its singular cannot be known."""
    core = verb[1:] if has_conjunction(verb) else verb
    moods = {jussive}
    if _is_speakers(core):
        return None
    if core[:2] in (SEEN + YEH, SEEN + TEH, LAM + YEH, LAM + TEH) and not _starts_past(core):
        if core != verb and core[0] == LAM:
            moods.add(True)  # after a conjunction, lam may give an order
        core = core[1:]
    forms = {_agreement(core, mood) for mood in moods} if len(core) > 1 else set()
    found = forms.pop() if len(forms) == 1 else None
    return found and found._replace(singular=verb.removesuffix(core) + found.singular)


def _starts_past(verb: str) -> bool:
    return any(is_past(verb[:end]) for end in range(3, len(verb) + 1))


def _is_speakers(verb: str) -> bool:
    """Whether a verb's stem or prefix is one that the third person never has."""
    past = listed("verbs.past")
    if len(verb) < 3 or is_past(verb):
        return False
    if verb[0] == SEEN and verb[1] in _SPEAKER_PREFIXES and not _starts_past(verb):
        return True
    if verb[0] in _SPEAKER_PREFIXES and is_weak_present(verb):
        return True
    # Before the teh of "I" and "you", a hollow verb loses its alef, a doubled letter is written
    # twice, and a weak last letter returns.
    stem, last = verb[:-2], verb[-2]
    thirds = [stem + ALEF + last]
    if stem.endswith(last):
        thirds.append(stem)
    if last in WAW + YEH:
        thirds += [stem + ALEF, stem + ALEF_MAKSURA]
    return verb == _I_AM_NOT or verb.endswith(TEH) and any(third in past for third in thirds)


def _is_certain(singular: str) -> bool:
    """Whether only the third person starts like this. An unknown verb may be a command."""
    first = singular[0]
    prefixed = first in (TEH, NOON, ALEF, ALEF_HAMZA_ABOVE, ALEF_MADDA)
    return first == YEH or singular in listed("verbs.past") and not prefixed


def _agreement(verb: str, jussive: bool) -> Agreement | None:
    first, certain = verb[0], _is_certain(verb)
    singular_person = "3ms" if first != TEH else "3s" if verb in listed("verbs.past") else "3fs"
    own_noon = (
        verb in listed("verbs.noon") or first == TEH and YEH + verb[1:] in listed("verbs.noon")
    )
    if verb in listed("verbs.past") or own_noon or is_weak_present(verb):
        return Agreement(verb, singular_person, certain)
    we = first == NOON and not (_starts_past(verb) or verb.endswith(WAW + ALEF))
    if we or verb.endswith(_NOT_THIRD) and first != YEH:
        return None
    if verb.endswith(TEH + ALEF) and first != YEH:
        return Agreement(verb[:-1], "3d", True)

    endings = {WAW + ALEF: "3mp", ALEF: "3d"}
    if first == YEH:
        endings[WAW + NOON] = "3mp"
    if first in YEH + TEH:
        endings[ALEF + NOON] = "3d"
    for ending, person in endings.items():
        if verb.endswith(ending):
            singular = _singular(verb.removesuffix(ending), person, jussive)
            if not singular or first == TEH and person == "3mp" and not is_past(singular):
                return None  # in the present, a plural with teh is "you"
            return Agreement(singular, person, _is_certain(singular))
    if verb.endswith(NOON):
        # Only a sound verb keeps its stem in the feminine plural.
        stem = verb[:-1].removeprefix(YEH)
        if len(stem) < 3 or stem not in listed("verbs.past") or stem.endswith(_WEAK):
            return None
        return Agreement(TEH + stem if first == YEH else stem + TEH, "3fp", True)
    if first != YEH and verb.endswith(TEH):
        return Agreement(verb, "3fs", False)
    return Agreement(verb, singular_person, certain)


def _singular(stem: str, person: str, jussive: bool) -> str | None:
    """The singular of a verb, from what is left without its dual or plural ending."""
    if len(stem) < 2:
        return None
    if stem.endswith((WAW_HAMZA, YEH_HAMZA)):
        return _with_final_hamza(stem)
    present = stem[0] == YEH or jussive
    if person == "3d" and stem.endswith((YEH, WAW)):
        stem = stem[:-1]  # the dual keeps the weak letter that the plural loses
    known = is_weak_present if present else listed("verbs.past").__contains__
    weak = [stem + last for last in _WEAK if known(stem + last)]
    if weak and jussive:
        return stem
    if weak:
        root = stem[1:] if present else stem
        rival = root in listed("verbs.past") or present and WAW + root in listed("verbs.past")
        return weak[0] if len(weak) == 1 and not rival else None
    if jussive and len(stem) > 3 and stem[-2] in _WEAK and stem[1:] not in listed("verbs.past"):
        hollow = stem[1:-2] + ALEF + stem[-1]
        starts = ("", ALEF, ALEF_HAMZA_ABOVE)
        known_hollow = any(start + hollow in listed("verbs.past") for start in starts)
        return stem[:-2] + stem[-1] if known_hollow else None
    sound = len(stem) > 2 and not stem.endswith(WAW)
    return stem if sound or stem in listed("verbs.past") else None
